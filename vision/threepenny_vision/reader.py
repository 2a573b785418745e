"""Find the pennies in a picture and read their faces."""

import cv2

from threepenny_vision.circles import Circle, circles_of_any_size, circles_of_size
from threepenny_vision.designs import CoinSet, us_pennies
from threepenny_vision.matching import Matcher
from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.relief import relief_of
from threepenny_vision.rims import cut_out


class Reader:
    def __init__(self, coins: CoinSet | None = None) -> None:
        self.coins = coins or us_pennies()
        self._matcher = Matcher([design.relief for design in self.coins.designs])

    def read(self, bgr: Pixels, penny_px: float | None = None) -> list[Penny]:
        circles = circles_of_size(bgr, penny_px / 2) if penny_px else circles_of_any_size(bgr, 25)
        pennies: list[Penny] = []
        for circle in circles[:100]:
            if any(circle.gap(Circle(p.x, p.y, p.r)) < 0.6 * p.r for p in pennies):
                continue
            cutout = cut_out(bgr, circle)
            if cutout.wholeness < 0.4:
                continue
            relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
            match = self._matcher.refine(relief, self._matcher.at_poses(relief, [cutout.rim])[0])
            if match.score < 0.4:
                match = self._matcher.refine(relief, self._matcher.search(relief, cutout.rim)[0])
            _, green, red, _ = cv2.mean(cutout.bgr[40:-40, 40:-40])
            if match.score > 0.3:
                at = cutout.circle(match.pose)
                pennies.append(Penny(at.x, at.y, at.r, self.coins.designs[match.design].face))
            elif cutout.wholeness > 0.75 and red > 1.15 * green:
                at = cutout.circle(cutout.rim)
                pennies.append(Penny(at.x, at.y, at.r, "unsure"))
        return sorted(pennies, key=lambda penny: (round(penny.x), penny.y))
