# Builds a CMake project with mcc:
#
#     cmake -B build --toolchain PREFIX/share/mcc/mcc-toolchain.cmake
#
# The project's flags choose the core. With none, it is a Cortex-M55 with the hard-float ABI.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)

get_filename_component(MCC_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(CMAKE_C_COMPILER "${MCC_PREFIX}/bin/mcc")
set(CMAKE_ASM_COMPILER "${MCC_PREFIX}/bin/mcc")

# mcc compiles no C++. A project that enables it gets the Arm GCC, never the host's compiler.
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
endif()

# CMake infers binutils from the compiler's name, and for "mcc" would take the host's.
foreach(tool ADDR2LINE AR NM OBJCOPY OBJDUMP RANLIB READELF SIZE STRIP)
  string(TOLOWER "${tool}" name)
  find_program(CMAKE_${tool} "arm-none-eabi-${name}")
endforeach()
find_program(CMAKE_LINKER arm-none-eabi-ld)
if(NOT CMAKE_AR)
  message(FATAL_ERROR "arm-none-eabi-ar is not on PATH; install GNU binutils for Arm")
endif()

# With -flto mcc writes ordinary objects, which need no special archiver.
set(CMAKE_C_COMPILER_AR "${CMAKE_AR}" CACHE FILEPATH "The archiver for -flto")
set(CMAKE_C_COMPILER_RANLIB "${CMAKE_RANLIB}" CACHE FILEPATH "The indexer for -flto")

# Firmware can't be linked without its own script, so CMake's checks only compile.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
