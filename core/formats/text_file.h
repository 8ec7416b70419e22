#pragma once

#include "core/formats/tokenizer.h"

#include <QIODevice>

#include <memory>

namespace calltune {

/// A text file as UTF-8, read a block at a time. Every failure throws Error.
class TextFile
{
public:
    static constexpr qint64 blockBytes = 1 << 19;

    /// With no `encoding`, the file is UTF-8 unless its byte order mark says otherwise.
    explicit TextFile(const QString& path, const QString& encoding = {});

    /// Text that is in no file, such as the clipboard's. Messages call it `title`.
    static TextFile fromText(const QString& title, const QString& text);

    const QString& path() const { return m_path; }
    /// In bytes of UTF-8.
    qint64 size() const { return m_device->size() - m_start; }

    /// The first few dozen whole lines, or more.
    std::string_view head() const { return m_head; }
    char newline() const { return m_newline; }

    /// Makes `readBlock` go on from this position in `head`.
    void seek(std::size_t position);
    /// Reads the next `blockBytes` or so of whole records. The block ends with a line end. False at the end of the
    /// file.
    bool readBlock(std::string& block, Dialect dialect);

    /// Throws unless `text`, which starts at `firstLine` of this file, is valid UTF-8.
    void requireUtf8(std::string_view text, qint64 firstLine) const;

private:
    TextFile(const QString& path, std::unique_ptr<QIODevice> device, const QString& encoding);

    bool readMore(std::string& text, qint64 bytes);

    QString m_path;
    std::unique_ptr<QIODevice> m_device;
    qint64 m_start = 0;
    std::string m_head;
    std::string m_carried;
    char m_newline = '\n';
};

/// The lines of a file that holds one name a line, without empty lines and comments.
QStringList readLines(const QString& path, const QString& encoding = {});

} // namespace calltune
