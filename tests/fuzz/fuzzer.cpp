#include "tests/support/reader_properties.h"

#include <cstdint>

/// The build defines CALLTUNE_FUZZED as one of the checks.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const QString broken = calltune::test::CALLTUNE_FUZZED({reinterpret_cast<const char*>(data), qsizetype(size)});
    if (!broken.isEmpty())
        qFatal("Broken property: %s", qPrintable(broken));
    return 0;
}
