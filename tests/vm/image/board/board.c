// SPDX-License-Identifier: MIT
/*
 * What QEMU's board lacks: a GPIO chip with the label of a Zero's, and I2C bus 1 with a chip at 0x3C.
 *
 * In /sys/kernel/debug/board, write "LINE LEVEL" to `drive` to pull an input, and read from `panel` each
 * write that the chip took, after two bytes of length. `plugged` is whether the chip answers.
 */
#include <linux/debugfs.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/irq.h>
#include <linux/irqdomain.h>
#include <linux/kfifo.h>
#include <linux/module.h>
#include <linux/platform_device.h>

#define LINES 54
#define PANEL 0x3c

static DECLARE_BITMAP(low, LINES);
static DECLARE_BITMAP(output, LINES);
static struct irq_domain *interrupts;
static DEFINE_KFIFO(writes, u8, 0x40000);
static DECLARE_WAIT_QUEUE_HEAD(written);
static bool plugged = true;
static u32 falls[LINES];

static int get(struct gpio_chip *chip, unsigned int line)
{
	return !test_bit(line, low);
}

static void set(struct gpio_chip *chip, unsigned int line, int level)
{
	falls[line] += !level && get(chip, line);
	assign_bit(line, low, !level);
}

static int get_direction(struct gpio_chip *chip, unsigned int line)
{
	return test_bit(line, output) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int as_input(struct gpio_chip *chip, unsigned int line)
{
	if (test_and_clear_bit(line, output))
		clear_bit(line, low);
	return 0;
}

static int as_output(struct gpio_chip *chip, unsigned int line, int level)
{
	set_bit(line, output);
	set(chip, line, level);
	return 0;
}

static int to_irq(struct gpio_chip *chip, unsigned int line)
{
	return irq_create_mapping(interrupts, line);
}

static int map_irq(struct irq_domain *domain, unsigned int irq, irq_hw_number_t line)
{
	irq_set_chip_and_handler(irq, &dummy_irq_chip, handle_simple_irq);
	return 0;
}

static const struct irq_domain_ops interrupt_ops = { .map = map_irq };

static struct gpio_chip header = {
	.label = "pinctrl-bcm2835", .owner = THIS_MODULE, .base = -1, .ngpio = LINES,
	.get = get, .set = set, .get_direction = get_direction,
	.direction_input = as_input, .direction_output = as_output, .to_irq = to_irq,
};

static ssize_t drive(struct file *file, const char __user *from, size_t size, loff_t *at)
{
	char text[16] = "";
	unsigned int line, level;

	if (size >= sizeof(text) || copy_from_user(text, from, size) ||
	    sscanf(text, "%u %u", &line, &level) != 2 || line >= LINES)
		return -EINVAL;
	set(&header, line, level);
	generic_handle_domain_irq_safe(interrupts, line);
	return size;
}

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		u8 length[] = { message->len >> 8, message->len };

		if (!plugged || message->addr != PANEL)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
		} else if (kfifo_avail(&writes) >= message->len + sizeof(length)) {
			kfifo_in(&writes, length, sizeof(length));
			kfifo_in(&writes, message->buf, message->len);
			wake_up(&written);
		}
	}
	return count;
}

static u32 functionality(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = functionality };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "board", .nr = 1, .algo = &algorithm };

static ssize_t read_panel(struct file *file, char __user *to, size_t size, loff_t *at)
{
	unsigned int copied;

	if (wait_event_interruptible(written, !kfifo_is_empty(&writes)))
		return -ERESTARTSYS;
	return kfifo_to_user(&writes, to, size, &copied) ?: copied;
}

static const struct file_operations drive_ops = { .owner = THIS_MODULE, .write = drive };
static const struct file_operations panel_ops = { .owner = THIS_MODULE, .read = read_panel };
static struct debugfs_u32_array fall_counts = { falls, LINES };

// The firmware makes the bus only when config.txt asks for it.
static bool i2c;
module_param(i2c, bool, 0);

static int __init fit(void)
{
	struct dentry *folder = debugfs_create_dir("board", NULL);

	debugfs_create_file("drive", 0200, folder, NULL, &drive_ops);
	debugfs_create_file("panel", 0400, folder, NULL, &panel_ops);
	debugfs_create_bool("plugged", 0600, folder, &plugged);
	debugfs_create_u32_array("falls", 0400, folder, &fall_counts);
	interrupts = irq_domain_add_linear(NULL, LINES, &interrupt_ops, NULL);
	header.parent = &platform_device_register_simple("board", -1, NULL, 0)->dev;
	return gpiochip_add_data(&header, NULL) ?: i2c ? i2c_add_numbered_adapter(&bus) : 0;
}

module_init(fit);
MODULE_DESCRIPTION("A GPIO chip and an I2C bus for Threepenny's tests");
MODULE_LICENSE("Dual MIT/GPL");
