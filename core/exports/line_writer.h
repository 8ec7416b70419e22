#pragma once

#include "core/base/atomic_file.h"
#include "core/base/task.h"

#include <span>
#include <string>

namespace calltune {

/// Lines of delimited text in the making. Fields get their separators, and quotes where they need them.
class Lines
{
public:
    explicit Lines(char separator = ',') : m_separator(separator) {}

    Lines& text(std::string_view text);
    Lines& text(const char* text) { return this->text(std::string_view(text)); }
    Lines& text(const std::string& text) { return this->text(std::string_view(text)); }
    Lines& text(const QString& text) { return this->text(text.toStdString()); }
    /// A user's name in a file that is meant for spreadsheets, where it must not run as a formula.
    Lines& name(const std::string& name);
    Lines& name(const QString& name) { return this->name(name.toStdString()); }
    /// The shortest digits that read back as the same double. NaN gives an empty field.
    Lines& number(double value);
    /// Likewise, and quicker for more than a few.
    Lines& numbers(std::span<const double> values);
    void endLine();

    std::string_view bytes() const { return {m_bytes.data(), m_size}; }
    void reset(char separator);

private:
    char* room(std::size_t bytes);

    char m_separator;
    std::string m_bytes;
    std::size_t m_size = 0;
};

/// Writes delimited text to an AtomicFile.
class LineWriter
{
public:
    LineWriter(const QString& path, const QStringList& inputs, char separator = ',', Task task = {});

    /// Makes Excel read the file as UTF-8. Comes before anything else.
    void markForSpreadsheets();
    void writeHeader(const QStringList& names);
    /// Calls `make` for each index below `count`, on all cores, and writes what it adds in the order of the indices.
    /// `fieldCount` is about how many fields one call adds.
    void write(qint64 count, int fieldCount, const std::function<void(qint64 index, Lines& lines)>& make);
    /// Likewise with one call for a stretch of indices, of which `last` is the first past it.
    void writeBlocks(qint64 count, int fieldCount,
                     const std::function<void(qint64 first, qint64 last, Lines& lines)>& make);
    void commit() { m_file.commit(); }

private:
    AtomicFile m_file;
    char m_separator;
    Task m_task;
};

} // namespace calltune
