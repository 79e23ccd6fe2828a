"""Writes the large files that the benchmark reads.

usage: python3 benches/inputs.py capture|thicket|barrel FILE SIZE
"""

import json
import math
import struct
import sys
from array import array
from collections.abc import Callable
from pathlib import Path

FPS = 120
SPINE = ["Spine", "Spine1", "Spine2", "Neck", "Neck1", "Head"]
ARM = ["Shoulder", "Arm", "ForeArm", "Hand", "FingerBase", "Index", "Thumb"]
LEG = ["HipJoint", "UpLeg", "Leg", "Foot", "ToeBase"]


def capture(path: Path, minutes: int) -> None:
    """A BVH in centimetres of 31 joints, which steps on the spot and holds still for a second in every four."""

    def chain(names: list[str], offset: str) -> str:
        if not names:
            return f"End Site\n{{\nOFFSET {offset}\n}}\n"
        head = f"JOINT {names[0]}\n{{\nOFFSET {offset}\nCHANNELS 3 Zrotation Yrotation Xrotation\n"
        return head + chain(names[1:], offset) + "}\n"

    limbs = [chain(SPINE, "0 12 0")]
    for side, way in (("Left", 1), ("Right", -1)):
        limbs += [chain([side + name for name in ARM], f"{10 * way} 3 0")]
        limbs += [chain([side + name for name in LEG], f"{2 * way} -15 1")]

    def row(frame: int) -> str:
        phase = 2 * math.pi * min(frame / FPS, 3)
        angles = (5 * (1 - math.cos(phase)) * math.sin(channel + phase) for channel in range(93))
        return "0 90 0 " + " ".join(f"{angle:.3f}" for angle in angles) + "\n"

    cycle = "".join(row(frame) for frame in range(4 * FPS))
    with path.open("w") as file:
        file.write("HIERARCHY\nROOT Hips\n{\nOFFSET 0 90 0\n")
        file.write("CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n" + "".join(limbs) + "}\n")
        file.write(f"MOTION\nFrames: {minutes * 60 * FPS}\nFrame Time: {1 / FPS:.8f}\n")
        file.writelines(cycle for _ in range(minutes * 15))


class Glb:
    def __init__(self) -> None:
        self.binary = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, object]] = []

    def add(self, numbers: "array[float] | array[int]", kind: str, **more: object) -> int:
        data = numbers.tobytes()
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data
        count = len(numbers) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[kind]
        component = 5126 if numbers.typecode == "f" else 5125
        view = len(self.views) - 1
        self.accessors.append({"bufferView": view, "componentType": component, "count": count, "type": kind, **more})
        return view

    def write(self, path: Path, nodes: list[dict[str, object]], turning: range, **more: object) -> None:
        """Node 0 is the root, and each of `turning` sways for a second."""
        times = self.add(array("f", (key / 30 for key in range(31))), "SCALAR", min=[0], max=[1])
        halves = (0.01 * math.sin(key * math.pi / 15) for key in range(31))
        turns = self.add(array("f", (part for h in halves for part in (0, math.sin(h), 0, math.cos(h)))), "VEC4")
        channels = [{"sampler": 0, "target": {"node": node, "path": "rotation"}} for node in turning]
        document = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": nodes,
            "animations": [{"name": "idle", "channels": channels, "samplers": [{"input": times, "output": turns}]}],
            "buffers": [{"byteLength": len(self.binary)}],
            "bufferViews": self.views,
            "accessors": self.accessors,
            **more,
        }
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary)


def thicket(path: Path, bones: int) -> None:
    """Chains of ten that hang to the ground from one root, and all sway."""
    nodes: list[dict[str, object]] = [{"name": "root", "translation": [0, 1, 0], "children": [*range(1, bones, 10)]}]
    for bone in range(1, bones + 1):
        strand, link = divmod(bone - 1, 10)
        step = [0.05 * math.cos(strand), -0.1, 0.05 * math.sin(strand)]
        nodes.append({"name": f"strand{strand}_{link}", "translation": step, "children": [bone + 1][: 9 - link]})
    Glb().write(path, [{key: value for key, value in node.items() if value} for node in nodes], range(1, bones + 1))


def barrel(path: Path, vertices: int) -> None:
    """An open barrel that stands on the ground, and sways."""
    side = math.isqrt(vertices)
    rim = [(math.cos(2 * math.pi * step / side) / 2, math.sin(2 * math.pi * step / side) / 2) for step in range(side)]
    points = array("f", (part for ring in range(side) for x, z in rim for part in (x, ring / (side - 1), z)))
    edges = ((ring * side + a, ring * side + (a + 1) % side) for ring in range(side - 1) for a in range(side))
    corners = array("I", (corner for a, b in edges for corner in (a, a + side, b, b, a + side, b + side)))
    glb = Glb()
    position = glb.add(points, "VEC3", min=[-0.5, 0, -0.5], max=[0.5, 1, 0.5])
    mesh = {"primitives": [{"attributes": {"POSITION": position}, "indices": glb.add(corners, "SCALAR")}]}
    glb.write(path, [{"name": "barrel", "mesh": 0}], range(1), meshes=[mesh])


if __name__ == "__main__":
    writers: dict[str, Callable[[Path, int], None]] = {"capture": capture, "thicket": thicket, "barrel": barrel}
    writers[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
