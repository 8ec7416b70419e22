find_package(PkgConfig REQUIRED)
pkg_check_modules(Audio REQUIRED IMPORTED_TARGET GLOBAL sndfile libmpg123 vorbisfile soxr fftw3f)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(XxHash REQUIRED libxxhash)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

add_library(calltune_core STATIC)
calltune_add_folders(calltune_core .)
target_include_directories(calltune_core PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${XxHash_INCLUDE_DIRS})
target_compile_definitions(calltune_core PUBLIC CALLTUNE_VERSION="${PROJECT_VERSION}")
target_link_libraries(calltune_core
    PUBLIC Qt6::Core
    PRIVATE PkgConfig::Audio PkgConfig::Zip Eigen3::Eigen
            FastFloat::fast_float fmt::fmt-header-only hwy::hwy)
target_precompile_headers(calltune_core PRIVATE
    <QFile> <QHash> <QJsonArray> <QJsonObject> <QStringList>
    <algorithm> <cmath> <functional> <memory> <optional> <span> <stop_token> <vector>)

# Highway compiles these files once for each instruction set, by having them include themselves.
file(GLOB_RECURSE simd_files CONFIGURE_DEPENDS *_simd.cpp)
set_source_files_properties(${simd_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
