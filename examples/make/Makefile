# Firmware with its own start-up code and linker script, for QEMU's mps3-an547.
#
#     make run                         build it with mcc, and run it
#     make run CC=arm-none-eabi-gcc    the same with GCC; `make clean` first

CC = mcc
BUILD = build

CPU = -mcpu=cortex-m55 -mthumb -mfloat-abi=hard
CFLAGS = $(CPU) -std=gnu11 -O2 -Wall -ffunction-sections -fdata-sections -fstack-usage -MMD -MP
LDFLAGS = $(CPU) -T firmware.ld --specs=nano.specs --specs=rdimon.specs \
    -Wl,--gc-sections,-Map=$(BUILD)/firmware.map

OBJECTS = $(BUILD)/startup.o $(BUILD)/main.o $(BUILD)/mixer.o

$(BUILD)/firmware.elf: $(OBJECTS) firmware.ld
	$(CC) $(LDFLAGS) $(OBJECTS) -o $@

$(BUILD)/%.o: %.c | $(BUILD)
	$(CC) $(CFLAGS) -c $< -o $@

$(BUILD)/%.o: %.s | $(BUILD)
	$(CC) $(CPU) -c $< -o $@

$(BUILD):
	mkdir -p $@

.PHONY: run clean
run: $(BUILD)/firmware.elf
	qemu-system-arm -M mps3-an547 -display none -serial none -monitor none \
	    -nic user,restrict=on,ipv6=off -semihosting -kernel $<

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d)
