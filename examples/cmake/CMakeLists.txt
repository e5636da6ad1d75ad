# Firmware with its own start-up code and linker script, for QEMU's mps3-an547.
#
#     cmake -B build -G Ninja --toolchain PREFIX/share/mcc/mcc-toolchain.cmake
#     cmake --build build --target run
cmake_minimum_required(VERSION 3.21)
project(meter C ASM)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(cpu -mcpu=cortex-m55 -mthumb -mfloat-abi=hard)
add_compile_options(${cpu} -Wall -ffunction-sections -fdata-sections)

add_library(level STATIC level.c)

set(script "${CMAKE_CURRENT_SOURCE_DIR}/firmware.ld")
add_executable(meter reset.S startup.c main.c)
set_target_properties(meter PROPERTIES SUFFIX .elf LINK_DEPENDS "${script}")
target_link_libraries(meter PRIVATE level)
target_link_options(meter PRIVATE ${cpu} "-T${script}" --specs=rdimon.specs -Wl,--gc-sections)
add_custom_command(TARGET meter POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" -O binary $<TARGET_FILE:meter> meter.bin)

add_custom_target(run
  COMMAND qemu-system-arm -M mps3-an547 -display none -serial none -monitor none
          -nic user,restrict=on,ipv6=off -semihosting -kernel $<TARGET_FILE:meter>
  DEPENDS meter
  USES_TERMINAL)
