"""The same draws as `kernel.chance`, and dice."""

from typing import cast

from superclub_dsl.base import DIE_WORK, ONE, room_for
from superclub_dsl.engine.native.runtime import blake, text
from superclub_dsl.engine.native.runtime.machine import (
    RuleBroken,
    quotient,
    rotate_half,
    supplied,
    write_byte,
)
from superclub_dsl.engine.native.runtime.memory import WORD, address_of, heap, release
from superclub_dsl.engine.native.runtime.mind import Luck, is_imagining
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import game, toil

LIMBS = 8
_LOW = LIMBS - 4  # the limb that holds 2**96


class NativeStream:
    name: list[int]
    blocks: int
    pool: list[int]  # a number in limbs of 32 bits, highest first
    first: int  # the first limb that isn't 0
    luck: Luck  # what serves in its place in an imagined game

    def below(self, count: int) -> int:
        if is_imagining():
            return self.luck.below(count)
        if self.first >= _LOW and self._is_low():
            self._refill()
        pool, left = self.pool, 0
        if count == 1:
            return 0
        for at in range(self.first, LIMBS):
            left = left << 32 | pool[at]
            pool[at] = share = quotient(left, count)
            left -= share * count
        self.first += int(pool[self.first] == 0)
        return left

    def _is_low(self) -> bool:
        pool = self.pool
        return self.first > _LOW or (pool[_LOW] == 1 and not any(pool[at] for at in range(_LOW + 1, LIMBS)))

    def _refill(self) -> None:
        self.blocks += 1
        mark = heap.top
        count = text.write_digits(cast(list[int], room_for(20)), self.blocks, 1)
        message = address_of(
            [0] * ((len(game.seed) + len(count) + len(self.name) + 2 + blake.BLOCK) // WORD), 0
        )
        end = _write(_write(_write(message, game.seed, ord(" ")), count, ord(" ")), self.name, 0) - 1
        blake.digest(message, end - message, self.pool)
        release(mark)
        for at, word in enumerate(self.pool):
            self.pool[at] = (
                rotate_half(word, 8) & 0xFF00FF00 | rotate_half(word, 24) & 0x00FF00FF
            )  # its bytes reversed
        self.first = 0
        while self.first < LIMBS - 1 and self.pool[self.first] == 0:
            self.first += 1


def _write(address: int, letters: list[int], last: int) -> int:
    for at, letter in enumerate(letters):
        write_byte(address + at, letter)
    write_byte(address + len(letters), last)
    return address + len(letters) + 1


streams = supplied(list[NativeStream], "streams")  # the dice, and then each seat's bot


def _has_scripted_die() -> bool:
    return game.scripted_dice_used < len(orders.dice) and not is_imagining()


def _scripted_die() -> int:
    game.scripted_dice_used += 1
    return orders.dice[game.scripted_dice_used - 1]


def roll_numbered(dice: int, sides: int) -> int:
    toil(dice * DIE_WORK)
    total = 0
    for _ in range(dice):
        face = _scripted_die() if _has_scripted_die() else (streams[0].below(sides) + 1) * ONE
        if face % ONE or not ONE <= face <= sides * ONE:
            raise RuleBroken
        total += face
    return total


def roll_faces(faces: list[int]) -> int:
    toil(DIE_WORK + len(faces))
    if not faces or NONE in faces:
        raise RuleBroken
    if not _has_scripted_die():
        return faces[streams[0].below(len(faces))]
    face = _scripted_die()
    if face not in faces:
        raise RuleBroken
    return face
