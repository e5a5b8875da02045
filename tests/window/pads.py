"""Xbox controllers, emulated as evdev devices that are announced through udev."""

import contextlib
import errno
import itertools
import os
import select
import struct
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import gi

gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev  # noqa: E402

# From linux/input-event-codes.h and linux/input.h.
EV_SYN = 0x00
EV_KEY = 0x01
EV_ABS = 0x03
EV_FF = 0x15
ABS_HAT0X = 0x10
ABS_HAT0Y = 0x11
BUS_USB = 3
BUS_BLUETOOTH = 5
# FF_RUMBLE, FF_PERIODIC, FF_SQUARE, FF_TRIANGLE, FF_SINE and FF_GAIN.
FF_EFFECTS = [0x50, 0x51, 0x58, 0x59, 0x5A, 0x60]

# The numbers of evdev's ioctls. EVIOCGBIT has one for each type of event, and EVIOCGABS one for each axis.
EVIOCGID = 0x02
EVIOCGNAME = 0x06
EVIOCGKEY = 0x18
EVIOCGBIT = range(0x20, 0x40)
EVIOCGABS = range(0x40, 0x80)
EVIOCSFF = 0x80
EVIOCRMFF = 0x81

# Byte offsets in a `struct ff_effect`: of its id, and of a rumble's two magnitudes.
EFFECT_ID_OFFSET = 2
EFFECT_MAGNITUDES_OFFSET = 16

# The kernel's device numbers for /dev/input/event0.
EVDEV_MAJOR = 13
EVDEV_FIRST_MINOR = 64
# Each pad gets a new node, because the test bed cannot reuse a removed one.
NODE_NUMBERS = itertools.count(40)

MICROSOFT = 0x45E


class Event(NamedTuple):
    type: int
    code: int
    value: int


class DeviceId(NamedTuple):
    bus: int
    vendor: int
    product: int
    version: int


class AxisLimits(NamedTuple):
    minimum: int
    maximum: int
    fuzz: int
    flat: int


@dataclass(frozen=True)
class Model:
    name: str
    id: DeviceId
    keys: list[int]
    axes: dict[str, int]
    stick: AxisLimits
    trigger: AxisLimits
    # What udev takes it for.
    kind: str = "JOYSTICK"


END_OF_REPORT = Event(EV_SYN, 0, 0)
HAT_LIMITS = AxisLimits(minimum=-1, maximum=1, fuzz=0, flat=0)

# The event that presses each button. The same with a value of 0 releases it.
PRESSES = {
    "A": Event(EV_KEY, 0x130, 1),
    "B": Event(EV_KEY, 0x131, 1),
    "X": Event(EV_KEY, 0x133, 1),
    "Y": Event(EV_KEY, 0x134, 1),
    "LB": Event(EV_KEY, 0x136, 1),
    "RB": Event(EV_KEY, 0x137, 1),
    "BACK": Event(EV_KEY, 0x13A, 1),
    "START": Event(EV_KEY, 0x13B, 1),
    "GUIDE": Event(EV_KEY, 0x13C, 1),
    "LS": Event(EV_KEY, 0x13D, 1),
    "RS": Event(EV_KEY, 0x13E, 1),
    "LEFT": Event(EV_ABS, ABS_HAT0X, -1),
    "RIGHT": Event(EV_ABS, ABS_HAT0X, 1),
    "UP": Event(EV_ABS, ABS_HAT0Y, -1),
    "DOWN": Event(EV_ABS, ABS_HAT0Y, 1),
}

MODELS = {
    "360": Model(
        name="Microsoft X-Box 360 pad",
        id=DeviceId(BUS_USB, MICROSOFT, product=0x28E, version=0x114),
        keys=[press.code for press in PRESSES.values() if press.type == EV_KEY],
        axes={"LX": 0, "LY": 1, "LT": 2, "RX": 3, "RY": 4, "RT": 5},
        stick=AxisLimits(minimum=-32768, maximum=32767, fuzz=16, flat=128),
        trigger=AxisLimits(minimum=0, maximum=255, fuzz=0, flat=0),
    ),
    "series": Model(
        name="Xbox Wireless Controller",
        id=DeviceId(BUS_BLUETOOTH, MICROSOFT, product=0xB13, version=0x513),
        keys=list(range(PRESSES["A"].code, PRESSES["RS"].code + 1)),
        axes={"LX": 0, "LY": 1, "RX": 2, "RY": 5, "RT": 9, "LT": 10},
        stick=AxisLimits(minimum=0, maximum=65535, fuzz=255, flat=4095),
        trigger=AxisLimits(minimum=0, maximum=1023, fuzz=3, flat=63),
    ),
}
# A version of the firmware that gilrs does not list.
UNLISTED_VERSION = 0x523
for listed in ("360", "series"):
    MODELS[f"{listed}-new"] = replace(MODELS[listed], id=MODELS[listed].id._replace(version=UNLISTED_VERSION))
# Its triggers are on the axes of a throttle and a rudder, as no convention has them.
MODELS["odd"] = replace(MODELS["series-new"], axes=MODELS["series"].axes | {"LT": 6, "RT": 7})
# What a PlayStation or Switch pad adds beside itself.
MODELS["sensor"] = replace(MODELS["360"], name="Motion Sensors", keys=[], kind="ACCELEROMETER")


def new_test_bed() -> UMockdev.Testbed:
    """A umockdev sandbox, which stands in for /dev and /sys and holds the emulated pads."""
    return UMockdev.Testbed.new()


def release_of(button: str) -> Event:
    """The evdev event that releases `button`: its press event with a value of 0."""
    return PRESSES[button]._replace(value=0)


def bitmap(bits: list[int], size: int) -> bytes:
    """A bitmap of `size` bytes with the numbered `bits` set, except those that do not fit."""
    return sum(1 << bit for bit in bits if bit < size * 8).to_bytes(size, "little")


class Pad:
    """A controller, which is plugged in as it is made."""

    def __init__(self, bed: UMockdev.Testbed, model: Model) -> None:
        """Creates the pad's device in umockdev's test bed, and announces it through udev."""
        number = next(NODE_NUMBERS)
        self.bed = bed
        self.model = model
        self.has_rumbled = False
        self.node = f"/dev/input/event{number}"
        self.syspath = f"/sys/devices/virtual/input/input{number}/event{number}"

        self.handler = UMockdev.IoctlBase()
        self.handler.connect("handle-ioctl", self.handle_ioctl)
        bed.attach_ioctl(self.node, self.handler)
        bed.add_from_string(
            f"P: {self.syspath.removeprefix('/sys')}\n"
            f"N: {self.node.removeprefix('/dev/')}\n"
            f"E: DEVNAME={self.node}\n"
            "E: SUBSYSTEM=input\n"
            "E: ID_INPUT=1\n"
            f"E: ID_INPUT_{model.kind}=1\n"
            f"A: dev={EVDEV_MAJOR}:{EVDEV_FIRST_MINOR + number}\n"
        )
        # The test bed's node is a link to a pseudo-terminal, of which `fd` is the other end.
        self.terminal = os.readlink(bed.get_root_dir() + self.node)
        self.fd = bed.get_dev_fd(self.node)
        os.set_blocking(self.fd, False)
        self.reading_end = os.open(self.terminal, os.O_RDONLY | os.O_NOCTTY)
        bed.uevent(self.syspath, "add")

    def announce_removal(self) -> None:
        """Tells udev's listeners that the pad is unplugged, but leaves its device in place."""
        self.bed.uevent(self.syspath, "remove")

    def remove(self) -> None:
        """Deletes the pad's device from the test bed."""
        os.close(self.reading_end)
        self.bed.detach_ioctl(self.node)
        self.bed.remove_device(self.syspath)

    def handles_held_by(self, process_id: int) -> int:
        """How many of a process's file descriptors are open on this pad."""
        handles = 0
        # The process may end, or close a descriptor, while this loop runs.
        with contextlib.suppress(OSError):
            for descriptor in Path(f"/proc/{process_id}/fd").iterdir():
                with contextlib.suppress(OSError):
                    if os.readlink(descriptor) == self.terminal:
                        handles += 1
        return handles

    def has_unread_events(self) -> bool:
        readable, _, _ = select.select([self.reading_end], [], [], 0)
        return bool(readable)

    def send_empty_report(self) -> None:
        self.send(END_OF_REPORT)

    # What a player does.

    def hold(self, button: str) -> None:
        self.send(PRESSES[button], END_OF_REPORT)

    def release(self, button: str) -> None:
        self.send(release_of(button), END_OF_REPORT)

    def tap(self, button: str) -> None:
        """Presses and releases `button` in one write, so that not even the slowest frame sees it
        held and repeats it.
        """
        self.send(PRESSES[button], END_OF_REPORT, release_of(button), END_OF_REPORT)

    def push_stick(self, side: str, x: float, y: float) -> None:
        """Moves the stick on `side`, L or R. `x` and `y` run from -1 to 1, with `y` up."""
        across = self.axis_event(f"{side}X", (1 + x) / 2)
        down = self.axis_event(f"{side}Y", (1 - y) / 2)
        self.send(across, down, END_OF_REPORT)

    def pull_trigger(self, trigger: str, fraction: float) -> None:
        self.send(self.axis_event(trigger, fraction), END_OF_REPORT)

    def axis_event(self, axis: str, fraction: float) -> Event:
        """The event that puts an axis `fraction` of the way from its minimum to its maximum."""
        code = self.model.axes[axis]
        limits = self.limits(code)
        return Event(EV_ABS, code, round(limits.minimum + (limits.maximum - limits.minimum) * fraction))

    def limits(self, code: int) -> AxisLimits:
        """The range of the axis with this evdev code: a D-pad's, a trigger's or a stick's."""
        if code in (ABS_HAT0X, ABS_HAT0Y):
            return HAT_LIMITS
        if code in (self.model.axes["LT"], self.model.axes["RT"]):
            return self.model.trigger
        return self.model.stick

    def send(self, *events: Event) -> None:
        """Sends events to whoever has the pad open, each as a timestamped `struct input_event`."""
        seconds, microseconds = divmod(time.time_ns() // 1000, 1_000_000)
        os.write(self.fd, b"".join(struct.pack("qqHHi", seconds, microseconds, *event) for event in events))

    # What the kernel's evdev driver does.

    def handle_ioctl(self, _handler: UMockdev.IoctlBase, client: UMockdev.IoctlClient) -> bool:
        """Answers an ioctl on the pad's device as the kernel's evdev driver would. Always returns
        True, which tells umockdev that the request has been dealt with.
        """
        request = client.get_request()
        # An ioctl request packs its number in bits 0 to 7, and its argument's size in 16 to 29.
        number = request & 0xFF
        size = (request >> 16) & 0x3FFF
        if number == EVIOCSFF:
            self.upload_effect(client.get_arg().resolve(0, size))
        elif number == EVIOCRMFF:
            pass  # Erasing an effect has no answer.
        else:
            answer = self.answer(number, size)
            if answer is None:
                client.complete(-1, errno.ENOTTY)
                return True
            client.get_arg().resolve(0, size).update(0, answer)
        client.complete(0, 0)
        return True

    def upload_effect(self, effect: UMockdev.IoctlData) -> None:
        """Accepts a force-feedback effect, giving it id 0, and records a rumble if it would run
        either motor.
        """
        effect.update(EFFECT_ID_OFFSET, struct.pack("h", 0))
        strong, weak = struct.unpack_from("2H", bytes(effect.retrieve()), EFFECT_MAGNITUDES_OFFSET)
        if strong or weak:
            self.has_rumbled = True
        # Discards the play-effect events that the program wrote, so that its writes never block.
        with contextlib.suppress(OSError):
            os.read(self.fd, 4096)

    def answer(self, number: int, size: int) -> bytes | None:
        """The `size` bytes that the query ioctl `number` returns, or None for an unknown ioctl."""
        if number == EVIOCGID:
            return struct.pack("4H", *self.model.id)
        if number == EVIOCGNAME:
            return self.model.name.encode().ljust(size, b"\0")
        if number == EVIOCGKEY:
            return bitmap([], size)  # No button is down.
        if number in EVIOCGBIT:
            return bitmap(self.codes_of(event_type=number - EVIOCGBIT.start), size)
        if number in EVIOCGABS:
            return self.axis_info(code=number - EVIOCGABS.start)
        return None

    def codes_of(self, event_type: int) -> list[int]:
        """The event codes of one type that the pad supports. By evdev's convention, asking for
        EV_SYN lists the supported types instead.
        """
        codes = {
            EV_SYN: [EV_SYN, EV_KEY, EV_ABS, EV_FF],
            EV_KEY: self.model.keys,
            EV_ABS: [*self.model.axes.values(), ABS_HAT0X, ABS_HAT0Y],
            EV_FF: FF_EFFECTS,
        }
        return codes.get(event_type, [])

    def axis_info(self, code: int) -> bytes:
        """The `struct input_absinfo` of an axis at rest."""
        limits = self.limits(code)
        at_rest = (limits.minimum + limits.maximum + 1) // 2 if limits == self.model.stick else 0
        resolution = 0
        return struct.pack("6i", at_rest, *limits, resolution)
