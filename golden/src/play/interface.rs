//! Working and reading the interface, by role and label.

use flipstage::input::{Button, Input};
use flipstage::math::{Vec2, vec2};
use flipstage::menu::{self, Found, Locator, Role};

use super::{Play, expect};

/// The interface. A label, a [`Name`](flipstage::ecs::Name), a [`Role`] or any [`Locator`] says what is
/// meant. Each action is real input for the next tick, so it is in the recording.
///
/// Each panics if it does not find what is meant, and lists what there is. An action also panics, with
/// the cause, if a player could not do it now.
impl Play {
    /// Moves the pointer to a control, and taps `MouseLeft` there.
    #[track_caller]
    pub fn click(&mut self, what: impl Into<Locator>) -> &mut Self {
        let point = expect(menu::locate(self.world(), what));
        self.point(point).tap(Button::MouseLeft)
    }

    /// Moves the pointer to anything in a menu. That gives a control the focus.
    #[track_caller]
    pub fn hover(&mut self, what: impl Into<Locator>) -> &mut Self {
        let point = expect(menu::point_on(self.world(), what));
        // Menus take no notice of a pointer that rests.
        if self.world().res::<Input>().real().now.pointer == point {
            self.point(point + vec2(0.25, 0.0));
        }
        self.point(point)
    }

    /// Clicks a field, and types over what it holds.
    #[track_caller]
    pub fn fill(&mut self, what: impl Into<Locator>, text: &str) -> &mut Self {
        let what = what.into();
        let found = self.find(what.clone());
        assert!(
            found.role == Role::Field,
            "cannot fill {what}: it is a {}, and no field",
            found.role
        );
        self.click(what).press(Button::ControlLeft).tap(Button::A).release(Button::ControlLeft);
        if text.is_empty() { self.tap(Button::Backspace) } else { self.type_text(text) }
    }

    /// Drags one control to another.
    #[track_caller]
    pub fn drag(&mut self, what: impl Into<Locator>, to: impl Into<Locator>) -> &mut Self {
        let (from, to) =
            (expect(menu::locate(self.world(), what)), expect(menu::point_on(self.world(), to)));
        self.stroke(from, to)
    }

    /// Drags from the middle of something, by so many pixels.
    #[track_caller]
    pub fn drag_by(&mut self, what: impl Into<Locator>, x: f32, y: f32) -> &mut Self {
        let from = expect(menu::point_on(self.world(), what));
        self.stroke(from, from + vec2(x, y))
    }

    /// Turns the wheel over something by so many notches: down, or up if it is negative.
    #[track_caller]
    pub fn scroll(&mut self, over: impl Into<Locator>, notches: i32) -> &mut Self {
        let wheel = if notches < 0 { Button::WheelUp } else { Button::WheelDown };
        (0..notches.unsigned_abs()).fold(self.hover(over), |play, _| play.tap(wheel))
    }

    /// Turns the wheel over a list, a notch in each tick, until something in it is seen. It looks
    /// down to the end, and then up.
    #[track_caller]
    pub fn scroll_to(&mut self, list: impl Into<Locator>, what: impl Into<Locator>) -> &mut Self {
        let (list, what) = (list.into(), what.into());
        for way in [1, -1] {
            while menu::point_on(self.world(), what.clone()).is_err() {
                let before = self.find(list.clone()).value;
                if self.scroll(list.clone(), way).ticks(1).find(list.clone()).value == before {
                    break;
                }
            }
        }
        self.hover(what)
    }

    /// A widget, a text or a menu as it is now.
    #[track_caller]
    pub fn find(&self, what: impl Into<Locator>) -> Found {
        expect(menu::find(self.world(), what))
    }

    /// Whether the player sees something that fits.
    pub fn shows(&self, what: impl Into<Locator>) -> bool {
        menu::find(self.world(), what.into().nth(0)).is_ok_and(|found| found.is_visible)
    }

    /// The label of the widget that has the focus.
    pub fn focused(&self) -> Option<&str> {
        menu::widget_of(self.world(), menu::focused(self.world())?).map(|widget| widget.label())
    }

    /// The interface as text: a line for each widget and text that the player sees. See [`menu::outline`].
    pub fn interface(&self) -> String {
        menu::outline(self.world())
    }

    /// Asserts that the player [sees](Self::shows) something.
    #[track_caller]
    pub fn assert_shows(&mut self, what: impl Into<Locator>) -> &mut Self {
        let what = what.into();
        assert!(
            self.shows(what.clone()),
            "{what} is not shown. The interface is:\n{}",
            self.interface()
        );
        self
    }

    /// Asserts what a widget is set to, as the [`interface`](Self::interface) prints it.
    #[track_caller]
    pub fn assert_value(&mut self, what: impl Into<Locator>, value: impl ToString) -> &mut Self {
        let (found, value) = (self.find(what), value.to_string());
        assert!(
            found.value.as_ref() == Some(&value),
            "expected the value {value:?}, but found the {found}"
        );
        self
    }

    /// Asserts that the interface can be read and worked, in each of the game's languages. See
    /// [`menu::faults`].
    #[track_caller]
    pub fn assert_usable(&mut self) -> &mut Self {
        let faults = expect(menu::faults(self.world()));
        let ticks = self.stage.ticks();
        assert!(
            faults.is_empty(),
            "after {ticks} ticks the interface has faults:\n  {}",
            faults.join("\n  ")
        );
        self
    }

    fn point(&mut self, point: Vec2) -> &mut Self {
        self.pointer(point.x, point.y)
    }

    fn stroke(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.point(from)
            .press(Button::MouseLeft)
            .point(from.midpoint(to))
            .point(to)
            .release(Button::MouseLeft)
    }
}
