//! How a game sounds, through the game's own mixer.

use crate::support::home::Home;

/// Two channels at 48 kHz.
const SAMPLES_IN_HALF_A_SECOND: usize = 48_000;

/// Records up to twenty seconds of the autopilot on a level, and returns the stereo samples of its
/// sound, each from -1 to 1.
fn sound_of(level: &str) -> Vec<f32> {
    const FULL_SCALE: f32 = 32768.0;
    let home = Home::new();
    home.json(&format!(
        "sim {level} --autopilot --seconds 20 --record a.rolly"
    ));
    home.run("replay a.rolly --sound a.wav").assert_succeeds();
    hound::WavReader::open(home.path("a.wav"))
        .unwrap()
        .into_samples::<i16>()
        .map(|sample| f32::from(sample.unwrap()) / FULL_SCALE)
        .collect()
}

/// The root mean square of the samples.
fn loudness(samples: &[f32]) -> f32 {
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    (energy / samples.len() as f32).sqrt()
}

#[test]
fn a_runs_mix_is_never_silent_and_never_clips() {
    /// A root mean square of -40 dB, where full scale is 1.
    const NEAR_SILENCE: f32 = 0.01;
    // The last level of each world.
    for level in ["1-6", "2-6", "3-6", "4-6", "5-6", "6-6"] {
        let samples = sound_of(level);
        let stretches = samples.chunks_exact(SAMPLES_IN_HALF_A_SECOND);
        assert!(
            stretches.len() >= 10,
            "{level}: under five seconds of sound"
        );
        for stretch in stretches {
            let loudness = loudness(stretch);
            assert!(loudness > NEAR_SILENCE, "{level}: as quiet as {loudness}");
        }
        // Sound clips at 1. The peak must stay clear of that, without being faint.
        let peak = samples.into_iter().map(f32::abs).fold(0.0, f32::max);
        assert!((0.2..0.95).contains(&peak), "{level}: peaks at {peak}");
    }
}
