//! Taking in the window's reports of the keyboard, the mouse, touches and the focus.

use ggez::input::mouse::MouseButton;
use ggez::winit::dpi::PhysicalPosition;
use ggez::winit::event::{ElementState, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

use super::{Button, Device, Input};
use crate::grid::vec2;

/// How far a touchpad scrolls for one notch of a wheel, in pixels before the display's scaling.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// What the pixels in a window's events stand for.
#[derive(Clone, Copy)]
pub struct WindowScale {
    pub pixels_per_point: f32,
    /// The system's own scaling: 2 on a display of double density.
    pub display_scaling: f32,
}

impl Input {
    /// Records `event` for the next frame, if it is about input.
    pub fn take_event(&mut self, event: &WindowEvent, scale: WindowScale) {
        match *event {
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic,
                ..
            } => self.take_key(event, is_synthetic),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => self.point_at(position, scale),
            WindowEvent::MouseInput { state, button, .. } => match state {
                ElementState::Pressed => self.mouse_down(button),
                ElementState::Released => self.mouse_up(button),
            },
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, scale),
            WindowEvent::Touch(touch) => self.take_touch(touch, scale),
            WindowEvent::Focused(has_focus) => self.set_focus(has_focus),
            _ => return,
        }
        self.was_touched = true;
    }

    fn point_at(&mut self, pixel: PhysicalPosition<f64>, scale: WindowScale) {
        let pixel = vec2(pixel.x as f32, pixel.y as f32);
        self.pointer.move_to(pixel / scale.pixels_per_point);
    }

    pub fn mouse_down(&mut self, button: MouseButton) {
        self.pointer.pressed_at = self.pointer.pos;
        self.press(Device::Keyboard, Button::Mouse(button));
    }

    pub fn mouse_up(&mut self, button: MouseButton) {
        self.events.mouse_released_at = Some(self.pointer.pos);
        self.release(Device::Keyboard, Button::Mouse(button));
    }

    fn scroll(&mut self, delta: MouseScrollDelta, scale: WindowScale) {
        self.pointer.scroll(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => {
                pixels.y as f32 / scale.display_scaling / PIXELS_PER_NOTCH
            }
        });
    }

    /// Makes the first finger down a mouse with its left button held. Other fingers do nothing.
    fn take_touch(&mut self, touch: Touch, scale: WindowScale) {
        if touch.phase == TouchPhase::Started {
            self.pointer.finger.get_or_insert(touch.id);
        }
        if self.pointer.finger != Some(touch.id) {
            return;
        }
        self.point_at(touch.location, scale);
        match touch.phase {
            TouchPhase::Started => self.mouse_down(MouseButton::Left),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.pointer.finger = None;
                self.mouse_up(MouseButton::Left);
            }
        }
    }
}
