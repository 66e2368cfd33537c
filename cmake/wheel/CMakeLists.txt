# What pip builds: the program, as slicesim/bin/slicesim in the wheel.
cmake_minimum_required(VERSION 3.22)
project(slicesim_wheel LANGUAGES NONE)

set(SLICESIM_PROGRAM "" CACHE FILEPATH "A built program to pack, instead of building one")
get_filename_component(root ../.. ABSOLUTE)

if(NOT SLICESIM_PROGRAM)
  execute_process(COMMAND bash -c "source scripts/packages.sh && check_compile_packages"
                  WORKING_DIRECTORY ${root} RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "slicesim cannot be built without the packages named above.")
  endif()
  set(CMAKE_UNITY_BUILD ON)
  add_subdirectory(${root} program EXCLUDE_FROM_ALL)
  add_custom_target(program ALL DEPENDS slicesim)
  set(SLICESIM_PROGRAM $<TARGET_FILE:slicesim>)
endif()

install(PROGRAMS ${SLICESIM_PROGRAM} DESTINATION slicesim/bin RENAME slicesim)
