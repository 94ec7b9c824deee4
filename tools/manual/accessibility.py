"""Finds the window's controls by their labels, as a screen reader does."""

from dataclasses import dataclass
from typing import Any

from desktop import eventually
from jeepney import DBusAddress, MessageType, new_method_call  # type: ignore[import-not-found,import-untyped,unused-ignore]
from jeepney.io.blocking import open_dbus_connection  # type: ignore[import-not-found,import-untyped,unused-ignore]

# The name of a program on the bus, and the path of one of its controls.
Address = tuple[str, str]

ACCESSIBLE = "org.a11y.atspi.Accessible"
COMPONENT = "org.a11y.atspi.Component"
LAUNCHER = ("org.a11y.Bus", "/org/a11y/bus")
REGISTRY = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
WINDOW_COORDINATES = 1
LABEL_ROLE = 29


@dataclass(frozen=True)
class Rect:
    x: int
    y: int
    width: int
    height: int

    def at(self, across: float, down: float) -> tuple[int, int]:
        return round(self.x + self.width * across), round(self.y + self.height * down)

    def middle(self) -> tuple[int, int]:
        return self.at(0.5, 0.5)


@dataclass(frozen=True)
class Control:
    label: str
    address: Address


def call(bus: Any, address: Address, interface: str, method: str, signature: str = "", *values: object) -> Any:
    """The method's result, or None if what it was asked of is not there."""
    name, path = address
    request = new_method_call(DBusAddress(path, name, interface), method, signature or None, values)
    try:
        reply = bus.send_and_get_reply(request, timeout=5)
    except TimeoutError:
        # An editor that is just starting can leave a call unanswered. Callers ask again.
        return None
    if reply.header.message_type == MessageType.error:
        return None
    return reply.body[0]


class ScreenReader:
    def __init__(self, session_address: str) -> None:
        with open_dbus_connection(session_address) as session:
            address = eventually("the accessibility bus", lambda: call(session, LAUNCHER, "org.a11y.Bus", "GetAddress"))
        self.bus = open_dbus_connection(address)

    def children(self, address: Address) -> list[Address]:
        return call(self.bus, address, ACCESSIBLE, "GetChildren") or []

    def controls(self) -> list[Control]:
        """All that have a label, in the order that they are drawn."""
        controls = []
        waiting = self.children(REGISTRY)
        while waiting:
            address = waiting.pop()
            properties = call(self.bus, address, "org.freedesktop.DBus.Properties", "GetAll", "s", ACCESSIBLE) or {}
            values = {name: value for name, (_signature, value) in properties.items()}
            if values.get("Name"):
                controls.append(Control(values["Name"], address))
            if values.get("ChildCount"):
                waiting += reversed(self.children(address))
        return controls

    def rect(self, control: Control) -> Rect | None:
        extents = call(self.bus, control.address, COMPONENT, "GetExtents", "u", WINDOW_COORDINATES)
        return Rect(*extents) if extents else None

    def is_caption(self, control: Control) -> bool:
        """Whether it is only words, as those beside a field are."""
        return bool(call(self.bus, control.address, ACCESSIBLE, "GetRole") == LABEL_ROLE)
