"""Counts the frames that a window shows, by asking the X server's DAMAGE extension.

The game shows no frames while its picture is still, but it answers the uncovering of a pixel with
one that has taken in all input so far. So the count tells how far it has got.
These few requests are packed here because Python comes with no X client.
"""

import select
import socket
import struct

# Every event and error is this many bytes, and so is each reply that is asked for here.
PACKET_SIZE = 32
# The first byte of a reply, where an event has its type.
REPLY = 1

# Requests of the core protocol.
CREATE_WINDOW = 1
DESTROY_WINDOW = 4
MAP_WINDOW = 8
GET_INPUT_FOCUS = 43
CLEAR_AREA = 61
QUERY_EXTENSION = 98
# Requests of the DAMAGE extension.
DAMAGE_QUERY_VERSION = 0
DAMAGE_CREATE = 1
# The level of detail at which each drawing operation is an event.
REPORT_RAW_RECTANGLES = 0
# Pixels across and down that are more than any screen has.
HUGE = 4000


class FrameCounter:
    def __init__(self, display_number: str, window: int) -> None:
        """Connects to the X server, and asks it for an event whenever `window` is drawn to."""
        self.frames = 0
        self.window = window
        self.connection = socket.socket(socket.AF_UNIX)
        self.connection.connect(f"/tmp/.X11-unix/X{display_number}")
        free_id, self.root = self.shake_hands()
        self.cover_id = free_id + 1

        name = b"DAMAGE"
        self.send(QUERY_EXTENSION, 0, struct.pack("<H2x8s", len(name), name))
        # Bytes 9 and 10 of the reply are the extension's opcode and the type of its first event.
        damage_opcode, self.damage_event = struct.unpack_from("<BB", self.read_reply(), 9)
        # The extension serves only a client that has said which version it speaks: 1.1.
        self.send(damage_opcode, DAMAGE_QUERY_VERSION, struct.pack("<II", 1, 1))
        self.read_reply()
        self.send(damage_opcode, DAMAGE_CREATE, struct.pack("<IIB3x", free_id, window, REPORT_RAW_RECTANGLES))

    def close(self) -> None:
        self.connection.close()

    def restart(self) -> None:
        """Resets the count to zero, discarding the events of all frames drawn so far."""
        # Any request with a reply will do: the reply comes after all earlier events.
        self.send(GET_INPUT_FOCUS, 0, b"")
        self.read_reply()
        self.frames = 0

    def ask_for_frame(self) -> None:
        """Tells the window that its top left pixel has been uncovered."""
        with_exposure = 1
        self.send(CLEAR_AREA, with_exposure, struct.pack("<I2h2H", self.window, 0, 0, 1, 1))

    def cover(self) -> None:
        """Opens a window over the whole screen, which does not take the focus."""
        # The zeros put it in the corner, and leave all else as its parent has it.
        self.send(CREATE_WINDOW, 0, struct.pack("<2I4x2H12x", self.cover_id, self.root, HUGE, HUGE))
        self.send(MAP_WINDOW, 0, struct.pack("<I", self.cover_id))

    def uncover(self) -> None:
        self.send(DESTROY_WINDOW, 0, struct.pack("<I", self.cover_id))

    def count(self) -> int:
        """Reads any waiting events, and returns the frames shown since the last restart."""
        while self.has_data():
            if self.ends_a_frame(self.read(PACKET_SIZE)):
                self.frames += 1
        return self.frames

    def ends_a_frame(self, packet: bytes) -> bool:
        """Whether a packet is the DAMAGE event that completes a frame. A large frame may be drawn
        in strips, of which only the last reaches the bottom of the window.
        """
        if packet[0] != self.damage_event:
            return False
        strip_top, strip_height, window_height = struct.unpack("<18xh2xH6xH", packet)
        return strip_top + strip_height >= window_height

    def shake_hands(self) -> tuple[int, int]:
        """Opens an X 11.0 session, little-endian and with no password. Returns the first id that
        this client may give to an object that it creates, and the root window's.
        """
        self.connection.sendall(struct.pack("<cxHH6x", b"l", 11, 0))
        accepted, words = struct.unpack("<B5xH", self.read(8))
        setup = self.read(4 * words)
        if not accepted:
            raise ConnectionError("the X server refused the frame counter")
        first_id, vendor_length, formats = struct.unpack_from("<4xI8xH3xB", setup)
        # The root window follows 32 fixed bytes, the vendor's padded name and the pixel formats.
        (root,) = struct.unpack_from("<I", setup, 32 + (vendor_length + 3) // 4 * 4 + 8 * formats)
        return first_id, root

    def send(self, opcode: int, minor_opcode: int, body: bytes) -> None:
        """Sends an X request. Its header gives its length in 4-byte words, header included."""
        words = 1 + len(body) // 4
        self.connection.sendall(struct.pack("<BBH", opcode, minor_opcode, words) + body)

    def read_reply(self) -> bytes:
        """Returns the server's next reply, skipping any events and errors that come first."""
        while True:
            packet = self.read(PACKET_SIZE)
            if packet[0] == REPLY:
                return packet

    def has_data(self) -> bool:
        """Whether the server has sent anything that is still unread. Does not block."""
        readable, _, _ = select.select([self.connection], [], [], 0)
        return bool(readable)

    def read(self, size: int) -> bytes:
        """Blocks until exactly `size` bytes have come from the server, and returns them."""
        data = self.connection.recv(size, socket.MSG_WAITALL)
        if len(data) < size:
            raise ConnectionError("the X server has gone")
        return data
