// SPDX-License-Identifier: GPL-2.0
/*
 * A Pi's header for QEMU: a GPIO chip, I2C bus 1 and SPI bus 0, wired as in wiring.md to four
 * buttons, a piezo, an OLED and a reed matrix on three 74HC165 chips. What a hand or an eye
 * would touch lies in memory that is shared with the host.
 */
#include <linux/gpio/driver.h>
#include <linux/gpio/machine.h>
#include <linux/i2c.h>
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/proc_fs.h>
#include <linux/spi/spi.h>

enum { PINS = 28, CE1 = 7, CE0 = 8, MISO = 9, MOSI = 10, SCLK = 11, BUZZER = 18, LOAD = 25 };
enum { OLED_ADDRESS = 0x3c, CHIPS = 3, OLED_LOG_BYTES = 15 << 20 };
static const u8 ROW_PINS[] = { 5, 6, 12, 13, 16, 19, 20, 26 };

/* rehearsal/table.py has the same layout. */
static volatile struct {
	u32 grounded[PINS];
	u32 times_read[PINS];
	u32 closed_reeds[ARRAY_SIZE(ROW_PINS)];
	u32 spi_held_back, spi_transfers, buzzer_edges, oled_bytes;
	u8 oled_log[OLED_LOG_BYTES]; /* each I2C write, after its length in two bytes */
} *table;

static bool i2c, spi;
module_param(i2c, bool, 0);
module_param(spi, bool, 0);

static bool is_output[PINS], level[PINS], pulled_up[PINS], spi_lost_its_pins;
static u32 stages; /* of the whole chain, with the bit on its output highest */
static struct spi_controller *spi_bus;

static void load_chain(void)
{
	u32 closed = 0;

	for (int row = 0; row < ARRAY_SIZE(ROW_PINS); row++)
		if (is_output[ROW_PINS[row]] && !level[ROW_PINS[row]])
			closed |= table->closed_reeds[row];
	/* Chip 0 leaves first, D7 first. The far chip's serial input is tied high. */
	stages = swab32(~closed);
}

static bool chain_output(void) { return stages >> 31; }
static void clock_chain(void) { if (level[LOAD]) stages = stages << 1 | 1; }

static int pin_request(struct gpio_chip *chip, unsigned int pin)
{
	if (pin == MISO || pin == MOSI || pin == SCLK)
		spi_lost_its_pins = true; /* until the next boot, as on a Pi */
	return 0;
}

static int pin_get(struct gpio_chip *chip, unsigned int pin)
{
	table->times_read[pin]++;
	if (is_output[pin])
		return level[pin];
	return pin == MISO ? chain_output() : pulled_up[pin] && !table->grounded[pin];
}

static void pin_set(struct gpio_chip *chip, unsigned int pin, int high)
{
	bool rises = high && !level[pin];

	if (pin == LOAD && (rises || !high))
		load_chain();
	level[pin] = high;
	if (rises && pin == SCLK)
		clock_chain();
	if (rises && pin == BUZZER)
		table->buzzer_edges++;
}

static int pin_direction(struct gpio_chip *chip, unsigned int pin)
{
	return is_output[pin] ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int pin_as_input(struct gpio_chip *chip, unsigned int pin)
{
	is_output[pin] = false;
	return 0;
}

static int pin_as_output(struct gpio_chip *chip, unsigned int pin, int high)
{
	is_output[pin] = true;
	pin_set(chip, pin, high);
	return 0;
}

static int pin_configure(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	enum pin_config_param what = pinconf_to_config_param(config);

	if (what != PIN_CONFIG_BIAS_PULL_UP && what != PIN_CONFIG_BIAS_PULL_DOWN &&
	    what != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	pulled_up[pin] = what == PIN_CONFIG_BIAS_PULL_UP;
	return 0;
}

static int first_irq;

static int pin_irq(struct gpio_chip *chip, unsigned int pin) { return first_irq + pin; }

/* The host can't interrupt the guest, so a timer looks for edges. Each pin reports both kinds. */
static void find_edges(struct timer_list *timer)
{
	static bool was_grounded[PINS];

	for (int pin = 0; pin < PINS; pin++)
		if (was_grounded[pin] != !!table->grounded[pin]) {
			was_grounded[pin] = !was_grounded[pin];
			generic_handle_irq_safe(first_irq + pin);
		}
	mod_timer(timer, jiffies + HZ / 50);
}
static DEFINE_TIMER(edge_timer, find_edges);

static int add_interrupts(void)
{
	first_irq = irq_alloc_descs(-1, 0, PINS, NUMA_NO_NODE);
	if (first_irq < 0)
		return first_irq;
	for (int irq = first_irq; irq < first_irq + PINS; irq++) {
		irq_set_chip_and_handler(irq, &dummy_irq_chip, handle_simple_irq);
		irq_modify_status(irq, IRQ_NOREQUEST, IRQ_NOPROBE);
	}
	mod_timer(&edge_timer, jiffies);
	return 0;
}

static struct gpio_chip gpio = {
	.label = "pinctrl-bcm2835", .base = -1, .ngpio = PINS, .request = pin_request,
	.get = pin_get, .set = pin_set, .get_direction = pin_direction, .set_config = pin_configure,
	.direction_input = pin_as_input, .direction_output = pin_as_output, .to_irq = pin_irq,
};

/* The OLED is one of those that can't be read. */
static int i2c_exchange(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	u8 *next = (u8 *)table->oled_log + table->oled_bytes;
	u16 length = messages->len;

	if (count != 1 || messages->addr != OLED_ADDRESS || messages->flags & I2C_M_RD)
		return -EREMOTEIO;
	if (table->oled_bytes + sizeof(length) + length > OLED_LOG_BYTES)
		return -ENOSPC;
	memcpy(next, &length, sizeof(length));
	memcpy(next + sizeof(length), messages->buf, length);
	wmb();
	table->oled_bytes += sizeof(length) + length;
	return count;
}

static u32 i2c_abilities(struct i2c_adapter *bus) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }

static const struct i2c_algorithm i2c_wires = { .xfer = i2c_exchange, .functionality = i2c_abilities };
static struct i2c_adapter i2c_bus = { .name = "bcm2835", .nr = 1, .algo = &i2c_wires };

static int spi_exchange(struct spi_controller *bus, struct spi_device *to, struct spi_transfer *it)
{
	/* The chips shift on a rising edge. Only mode 2 samples before the first one. */
	bool samples_first = (to->mode & SPI_MODE_X_MASK) == SPI_MODE_2;
	u8 *bytes = it->rx_buf;

	table->spi_transfers++;
	for (int bit = 0; bytes && bit < it->len * 8; bit++) {
		bool before = chain_output();

		clock_chain();
		bytes[bit / 8] <<= 1;
		bytes[bit / 8] |= !spi_lost_its_pins && (samples_first ? before : chain_output());
	}
	return 0;
}

static void add_spidev(struct work_struct *work)
{
	/* One of the names that the spidev driver takes. */
	struct spi_board_info device = { .modalias = "dh2228fv", .max_speed_hz = 500000 };

	if (table->spi_held_back)
		schedule_delayed_work(to_delayed_work(work), HZ / 10);
	else
		spi_new_device(spi_bus, &device);
}
static DECLARE_DELAYED_WORK(spidev_work, add_spidev);

static int add_spi(struct device *parent)
{
	gpiochip_request_own_desc(&gpio, CE0, "spi0 CS0", GPIO_ACTIVE_LOW, GPIOD_OUT_LOW);
	gpiochip_request_own_desc(&gpio, CE1, "spi0 CS1", GPIO_ACTIVE_LOW, GPIOD_OUT_LOW);
	spi_bus = spi_alloc_host(parent, 0);
	if (!spi_bus)
		return -ENOMEM;
	spi_bus->bus_num = 0;
	spi_bus->mode_bits = SPI_MODE_X_MASK;
	spi_bus->transfer_one = spi_exchange;
	return spi_register_controller(spi_bus) ?: !schedule_delayed_work(&spidev_work, 0);
}

static int __init header_init(void)
{
	/* QEMU's ivshmem device, whose third region is the shared memory. */
	struct pci_dev *shared = pci_get_device(0x1af4, 0x1110, NULL);

	if (!shared || pci_enable_device(shared))
		return -ENODEV;
	table = memremap(pci_resource_start(shared, 2), sizeof(*table), MEMREMAP_WB);
	if (!table || !proc_symlink("device-tree", NULL, "/run/device-tree"))
		return -ENOMEM;
	return add_interrupts() ?: gpiochip_add_data(&gpio, NULL)
		?: (i2c ? i2c_add_numbered_adapter(&i2c_bus) : 0) ?: (spi ? add_spi(&shared->dev) : 0);
}
module_init(header_init);

MODULE_DESCRIPTION("A Raspberry Pi's header, with Boardside's parts on it");
MODULE_LICENSE("GPL");
