cmake_minimum_required(VERSION 3.22)
project(CallTune VERSION 0.2.0 DESCRIPTION "Explorer for sound-classifier experiments" LANGUAGES CXX)

option(CALLTUNE_GUI "Build the window as well as the command line" ON)
option(CALLTUNE_TESTS "Build the tests and benchmarks" ON)
option(CALLTUNE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT MSVC)
    # Fused multiply-adds would let the same recipe give other bytes on another processor.
    add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off
                        -fno-math-errno -fno-trapping-math)
endif()

# Adds every source file under the given folders to a target.
function(calltune_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
        target_sources(${target} PRIVATE ${files})
    endforeach()
endfunction()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
add_subdirectory(core)
if(CALLTUNE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Concurrent Widgets PrintSupport Multimedia)
    add_subdirectory(widgets)
endif()
add_subdirectory(app)
add_subdirectory(packaging)

# Static libraries would link whatever their files include, so the arrows between folders are checked apart.
set(check_layers -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
add_custom_target(layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check_layers}
                  COMMENT "Checking the layers" VERBATIM)
add_dependencies(calltune-cli layers)
if(CALLTUNE_GUI)
    add_dependencies(calltune layers)
endif()

if(CALLTUNE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(CALLTUNE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
