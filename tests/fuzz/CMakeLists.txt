find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)

# Only the part of the core that reads input, since sanitized code is slow to compile.
set(core ${PROJECT_SOURCE_DIR}/core)
add_library(calltune_fuzzed STATIC ${core}/project/inputs.cpp ${core}/project/pairing_notes.cpp
                                   ${core}/project/workspace.cpp ../support/reader_properties.cpp)
calltune_add_folders(calltune_fuzzed ${core}/audio ${core}/base ${core}/formats ${core}/recipe ${core}/table)
target_include_directories(calltune_fuzzed PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(calltune_fuzzed PUBLIC Qt6::Core PkgConfig::Audio PkgConfig::Zip FastFloat::fast_float
                                             fmt::fmt-header-only)
target_compile_definitions(calltune_fuzzed PUBLIC _GLIBCXX_ASSERTIONS)
set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(calltune_fuzzed PUBLIC ${sanitize} -fsanitize=fuzzer-no-link -O1 -gline-tables-only)
target_link_options(calltune_fuzzed PUBLIC ${sanitize} -fsanitize=fuzzer)

add_custom_target(fuzzers)
foreach(reader Delimited Numpy Recipe)
    string(TOLOWER fuzz-${reader} target)
    add_executable(${target} fuzzer.cpp)
    target_compile_definitions(${target} PRIVATE CALLTUNE_FUZZED=check${reader})
    target_link_libraries(${target} PRIVATE calltune_fuzzed)
    add_dependencies(fuzzers ${target})
endforeach()
