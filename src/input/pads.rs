//! The one module that speaks to gilrs.

use std::time::{Duration, Instant};

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

use crate::grid::{Vec2, ZERO, vec2};

pub enum PadEvent {
    Button(Button, bool),
    Moved,
    Plugged,
    Unplugged,
}

pub struct Pads {
    /// `None` where the system has no way to read pads. The keyboard still plays.
    gilrs: Option<Gilrs>,
    /// A rumble stops when it is dropped, so each is kept until its time is up.
    rumbles: Vec<(Effect, Instant)>,
}

impl Pads {
    pub fn open() -> Pads {
        // The default filters have a dead zone of their own, which differs by platform.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        Pads { gilrs: gilrs.ok(), rumbles: Vec::new() }
    }

    pub fn connected(&self) -> impl Iterator<Item = GamepadId> {
        self.gilrs.iter().flat_map(|gilrs| gilrs.gamepads().map(|(id, _)| id))
    }

    pub fn next_event(&mut self) -> Option<(GamepadId, PadEvent)> {
        let gilrs = self.gilrs.as_mut()?;
        loop {
            let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
            gilrs.update(&event);
            let meaning = match event.event {
                EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => PadEvent::Moved,
                EventType::Connected => PadEvent::Plugged,
                EventType::Disconnected => {
                    // gilrs keeps the last values, and would hand them to the next pad with this id.
                    let state = gilrs.gamepad(event.id).state().clone();
                    let axes = state.axes().map(|(code, _)| EventType::AxisChanged(Axis::Unknown, 0.0, code));
                    let buttons =
                        state.buttons().map(|(code, _)| EventType::ButtonChanged(Button::Unknown, 0.0, code));
                    axes.chain(buttons).for_each(|rest| gilrs.update(&gilrs::Event::new(event.id, rest)));
                    PadEvent::Unplugged
                }
                _ => continue,
            };
            return Some((event.id, meaning));
        }
    }

    /// With y down.
    pub fn stick(&self, id: GamepadId, right: bool) -> Vec2 {
        let [x, y] =
            if right { [Axis::RightStickX, Axis::RightStickY] } else { [Axis::LeftStickX, Axis::LeftStickY] };
        self.pad(id).map_or(ZERO, |pad| vec2(pad.value(x), -pad.value(y)))
    }

    pub fn pressure(&self, id: GamepadId, button: Button) -> f32 {
        self.pad(id).and_then(|pad| pad.button_data(button).map(|data| data.value())).unwrap_or(0.0)
    }

    fn pad(&self, id: GamepadId) -> Option<gilrs::Gamepad<'_>> {
        self.gilrs.as_ref()?.connected_gamepad(id)
    }

    /// A stronger rumble also lasts longer, and leans on the heavy motor. A pad without motors is left be.
    pub fn rumble(&mut self, id: GamepadId, strength: f32) {
        let Some(gilrs) = self.gilrs.as_mut().filter(|_| strength > 0.0) else { return };
        let (strength, now) = (strength.min(1.0), Instant::now());
        let millis = 100 + (strength * 250.0) as u32;
        let play_for = Ticks::from_ms(millis);
        let motor = |kind| BaseEffect {
            kind,
            scheduling: Replay { play_for, ..Replay::default() },
            ..Default::default()
        };
        let level = |share: f32| (share * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: level(strength * strength) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: level(strength) }))
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs);
        self.rumbles.retain(|(_, ends)| *ends > now);
        if let Ok(effect) = effect.and_then(|effect| effect.play().map(|()| effect)) {
            self.rumbles.push((effect, now + Duration::from_millis(u64::from(millis) + 100)));
        }
    }
}
