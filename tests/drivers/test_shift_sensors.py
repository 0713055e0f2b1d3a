from contextlib import closing, contextmanager
from itertools import combinations, permutations
from random import Random

import pytest
from gpiozero import Device, OutputDevice

from drivers.errors import HardwareError
from drivers.sensors import SensorFrame, SensorsLost
from drivers.sensors.shift import ShiftSensors
from drivers.simulated import Reeds, SimulatedPins, SimulatedShiftBoard, SimulatedSpiKernel
from drivers.spi import SpiPort
from tests.drivers.pin_level_chain import PinLevelChain

ROWS = (5, 6, 12, 13, 16, 19, 20, 26)
FULL = {"rows": ROWS, "chips": 3, "load": 25}
CHAIN = {"rows": (), "chips": 3, "load": 25}


def frame(*closed):
    return SensorFrame(frozenset(closed))


@pytest.fixture
def reeds():
    return Reeds(192)


@pytest.fixture
def board(pins, reeds):
    return SimulatedShiftBoard(pins, reeds, **FULL)


@pytest.fixture
def sensors(pins, board):
    return ShiftSensors(pins, **FULL)


@pytest.fixture
def pin_level(monkeypatch):
    def build(reeds, *, spi_on=True, **wiring):
        chain = PinLevelChain(reeds, **wiring)
        SpiPort(SimulatedSpiKernel(on=spi_on)).watch(chain.pins)
        monkeypatch.setattr(Device, "pin_factory", chain.pins)
        return chain.pins

    return build


def test_each_of_192_reeds_is_read_under_its_own_number(sensors, reeds):
    assert sensors.count == 192
    for reed in range(192):
        reeds.set_closed([reed])
        assert sensors.poll(reed * 25) == frame(reed)


def test_the_first_reading_then_changes_only(sensors, reeds):
    assert [sensors.poll(0), sensors.poll(25)] == [frame(), None]
    reeds.set_closed([7, 188])
    assert [sensors.poll(50), sensors.poll(75)] == [frame(7, 188), None]


@pytest.mark.parametrize("spi_on", [True, False])
@pytest.mark.parametrize(("wiring", "count"), [(FULL, 192), (CHAIN, 24)])
def test_the_driver_reads_the_pin_level_chain(pin_level, wiring, count, spi_on):
    reeds, random = Reeds(count), Random(1)
    with closing(ShiftSensors(pin_level(reeds, spi_on=spi_on, **wiring), **wiring)) as sensors:
        assert sensors.count == count
        for closed in [
            [7],
            [0],
            [count - 1],
            *(random.sample(range(count), 12) for _ in range(20)),
        ]:
            reeds.set_closed(closed)
            assert sensors.poll(0) == frame(*closed)


def test_the_pin_level_chain_catches_a_wrong_spi_mode(pin_level, monkeypatch):
    monkeypatch.setattr("drivers.sensors.chain_reader._SPI_MODE", 0)
    reeds = Reeds(24)
    reeds.set_closed([7, 3])
    with closing(ShiftSensors(pin_level(reeds, **CHAIN), **CHAIN)) as sensors:
        assert sensors.poll(0) == frame(4), "D7 is lost and D3 comes a clock early"


@contextmanager
def bare_wires(factory, mode):
    lines = [OutputDevice(pin, initial_value=True, pin_factory=factory) for pin in (25, *ROWS)]
    with factory.spi(clock_pin=11, miso_pin=9, mosi_pin=None, select_pin=8) as spi:
        spi.clock_mode = mode
        yield lines, spi


@pytest.mark.parametrize("diodes", [True, False])
@pytest.mark.parametrize("mode", range(4))
def test_the_per_transfer_model_matches_the_pin_level_one(pins, pin_level, reeds, mode, diodes):
    SimulatedShiftBoard(pins, reeds, **FULL, diodes=diodes)
    reference = pin_level(reeds, **FULL, diodes=diodes)
    random, answers = Random(mode), set()
    with bare_wires(pins, mode) as fast, bare_wires(reference, mode) as slow:
        for step in range(300):
            reeds.set_closed(random.sample(range(192), 20))
            levels = [step > 0 and random.random() < 0.5, *(random.random() < 0.8 for _ in ROWS)]
            length = random.randint(1, 4)
            for lines, _ in (fast, slow):
                for line, level in zip(lines, levels, strict=True):
                    line.value = level
            answer = fast[1].transfer([0] * length)
            assert answer == slow[1].transfer([0] * length)
            answers.add(tuple(answer))
    assert len(answers) > 30


@pytest.mark.parametrize(("diodes", "ghosts"), [(True, ()), (False, (25,))])
def test_without_diodes_three_pawns_conjure_a_fourth(pins, reeds, diodes, ghosts):
    SimulatedShiftBoard(pins, reeds, **FULL, diodes=diodes)
    reeds.set_closed([0, 1, 24])
    assert ShiftSensors(pins, **FULL).poll(0) == frame(0, 1, 24, *ghosts)


def test_a_pulled_cable_is_one_outage_and_not_192_pawns(sensors, board, reeds):
    reeds.set_closed([3])
    sensors.poll(0)
    board.unplug()
    assert "power and data wires" in sensors.poll(25).reason
    assert sensors.poll(50) is None
    board.plug()
    assert sensors.poll(75) == frame(3)


def test_all_eight_reeds_of_one_chip_may_be_closed(pins):
    reeds, wiring = Reeds(8), CHAIN | {"chips": 1}
    SimulatedShiftBoard(pins, reeds, **wiring)
    reeds.set_closed(range(8))
    assert ShiftSensors(pins, **wiring).poll(0) == frame(*range(8))


def test_an_spi_error_is_one_outage_and_leaves_no_row_driven(sensors, pins, reeds, monkeypatch):
    def fail(length, mode):
        raise OSError("SPI transfer error -5")

    reeds.set_closed([3])
    sensors.poll(0)
    with monkeypatch.context() as broken:
        broken.setitem(pins.spi_peripherals, (11, 9), fail)
        lost = sensors.poll(25)
        assert isinstance(lost, SensorsLost)
        assert "SPI transfer error -5" in lost.reason
        assert sensors.poll(50) is None
    assert all(pins.pin(row).state for row in ROWS)
    assert sensors.poll(75) == frame(3)


@pytest.mark.parametrize(
    ("spi_on", "lines", "why"),
    [(False, {}, "SPI is off"), (True, {"clock": 14, "data": 15}, "GPIO 14 and 15")],
)
def test_in_software_only_the_clock_and_data_pins_are_used(reeds, caplog, spi_on, lines, why):
    with SimulatedPins(SimulatedSpiKernel(on=spi_on)) as pins:
        board = SimulatedShiftBoard(pins, reeds, **FULL, **lines)
        sensors = ShiftSensors(pins, **FULL, **lines)
        for reed in range(0, 192, 5):
            reeds.set_closed([reed])
            assert sensors.poll(0) == frame(reed)
        board.unplug()
        assert "power and data wires" in sensors.poll(0).reason
        assert not any(pins.wire(pin).is_claimed for pin in (7, 8, 10))
    (line,) = caplog.messages
    assert "in software" in line
    assert why in line


def test_a_missing_library_is_not_waited_for(pins, board, reeds, monkeypatch, caplog):
    def open_device():
        raise ImportError("failed to import spidev")

    monkeypatch.setattr(pins.kernel, "open_device", open_device)
    reeds.set_closed([3])
    assert ShiftSensors(pins, **FULL).poll(0) == frame(3)
    assert "failed to import spidev" in caplog.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"chips": 0}, "at least one"),
        ({"rows": (5, 5)}, "the sensor row on GPIO 5"),
        ({"load": 5}, "the 74HC165 load line on GPIO 5"),
        ({"load": 11}, "the 74HC165 load line on GPIO 11"),
    ],
)
def test_bad_wiring_is_named_and_nothing_stays_claimed(pins, board, change, message):
    with pytest.raises(HardwareError, match=message) as _:
        ShiftSensors(pins, **FULL | change)
    assert ShiftSensors(pins, **FULL).poll(0) == frame()


def test_closing_frees_the_pins(sensors, pins):
    sensors.close()
    assert ShiftSensors(pins, **FULL).poll(0) == frame()


def test_reeds_that_do_not_exist_are_refused(pins, reeds):
    with pytest.raises(ValueError, match="no reed 192"):
        reeds.set_closed([192])
    with pytest.raises(ValueError, match="room for 24"):
        SimulatedShiftBoard(pins, reeds, **CHAIN)


def test_rows_that_stay_empty_are_read_together(sensors, pins, reeds):
    chain, transfers = pins.spi_peripherals[11, 9], []
    pins.spi_peripherals[11, 9] = lambda *how: transfers.append(how) or chain(*how)
    reeds.set_closed([3, 30])
    sensors.poll(0)
    transfers.clear()
    assert (sensors.poll(25), len(transfers)) == (None, 2)
    reeds.set_closed([3, 30 + 24])  # to an empty row, in the same column
    assert sensors.poll(50) == frame(3, 54)


def test_no_change_hides_behind_the_rows_that_are_read_together(pins):
    """From each way to fill three rows of two columns, to each other way."""
    wiring, reeds = {"rows": ROWS[:3], "chips": 1, "load": 25}, Reeds(24)
    SimulatedShiftBoard(pins, reeds, **wiring)
    sensors, crossings = ShiftSensors(pins, **wiring), (0, 1, 8, 9, 16, 17)
    boards = [board for count in range(7) for board in combinations(crossings, count)]
    for before, after in permutations(boards, 2):
        reeds.set_closed(before)
        sensors.poll(0)
        reeds.set_closed(after)
        assert sensors.poll(0) == frame(*after)
