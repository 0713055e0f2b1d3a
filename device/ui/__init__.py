"""Scenes, menus, questions, sounds and the voice."""

from device.ui import sounds
from device.ui.menu import Menu, Question, ask, back_option, confirm, setting_option
from device.ui.outcome import Outcome
from device.ui.position import Position, Spots
from device.ui.prompt import SIGNS, STEP, Offer, Option, Prompt, Wish, option_for
from device.ui.scene import Awaited, Scene, Stage
from device.ui.sentences import spoken
from device.ui.slides import Reading, Slides, slides_option
from drivers.buttons import Button
