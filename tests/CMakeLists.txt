find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(hwy REQUIRED)
pkg_check_modules(Sndfile REQUIRED IMPORTED_TARGET sndfile)

# One program a suite keeps the build short. Each *_test.cpp is a test class, and a CTest test of the same name.
function(calltune_add_suite suite library)
    set(target calltune-${suite}-tests)
    add_executable(${target} ${suite}/main.cpp)
    calltune_add_folders(${target} ${suite} support)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE ${library} Qt6::Test PkgConfig::Sndfile)
    target_precompile_headers(${target} PRIVATE <QTest> <QTemporaryDir> <random> <span> <stop_token> ${ARGN})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O1)
    endif()

    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${suite}/*_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 300)
    endforeach()
endfunction()

set_source_files_properties(support/fixtures.cpp PROPERTIES COMPILE_DEFINITIONS CALLTUNE_SOURCES="${PROJECT_SOURCE_DIR}")

calltune_add_suite(core calltune_core)
target_link_libraries(calltune-core-tests PRIVATE PkgConfig::Zip hwy::hwy)
add_dependencies(calltune-core-tests calltune-cli)
target_compile_definitions(calltune-core-tests PRIVATE CALLTUNE_CLI="$<TARGET_FILE:calltune-cli>"
                                                       CALLTUNE_SOURCE="${PROJECT_SOURCE_DIR}"
                                                       CALLTUNE_FUZZ_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus")
if(CALLTUNE_GUI)
    calltune_add_suite(gui calltune_gui <QtWidgets>)
    add_dependencies(calltune-gui-tests calltune calltune-cli)
    # It starts five windows, and holds them to a promise in seconds.
    set_tests_properties(crash_test PROPERTIES RUN_SERIAL ON)

    add_executable(calltune-bench bench/main.cpp)
    calltune_add_folders(calltune-bench bench)
    target_link_libraries(calltune-bench PRIVATE calltune_gui Qt6::Test PkgConfig::Sndfile)
    target_precompile_headers(calltune-bench PRIVATE <QTest> <QtWidgets> <random> <span> <stop_token>)
endif()

add_test(NAME layers_test COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/fixtures/layers ${check_layers})
set_tests_properties(layers_test PROPERTIES PASS_REGULAR_EXPRESSION "^[^\n]*formats/run.h.*QtGui/QImage.*one way")
