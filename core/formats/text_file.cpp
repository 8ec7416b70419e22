#include "core/formats/text_file.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/formats/values.h"

#include <QBuffer>
#include <QFile>
#include <QStringDecoder>

#include <algorithm>

namespace calltune {
namespace {

constexpr std::size_t longestLineMegabytes = 16;

/// How much to add to `text` while it holds no whole line: as much again, but hardly past the limit.
qint64 growthOf(const std::string& text, qint64 least)
{
    const auto size = qint64(text.size());
    return std::max(least, std::min(size, qint64(longestLineMegabytes << 20) - size));
}

} // namespace

TextFile::TextFile(const QString& path, const QString& encoding)
    : TextFile(path, std::make_unique<QFile>(path), encoding)
{
}

TextFile TextFile::fromText(const QString& title, const QString& text)
{
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(text.toUtf8());
    return {title, std::move(buffer), {}};
}

TextFile::TextFile(const QString& path, std::unique_ptr<QIODevice> device, const QString& encoding)
    : m_path(path), m_device(std::move(device))
{
    if (!m_device->open(QIODevice::ReadOnly))
        throw readError(path, *m_device);

    const auto marked = QStringConverter::encodingForData(m_device->peek(4));
    if (marked == QStringConverter::Utf8) {
        m_start = 3;
    } else if (marked || !encoding.isEmpty()) {
        QStringDecoder decode = marked ? QStringDecoder(*marked) : QStringDecoder(qPrintable(encoding));
        if (!decode.isValid())
            throw Error(QString("The encoding %1 is unknown. Try windows-1252 or Shift_JIS.").arg(quoted(encoding)));
        requireMemory(2 * double(m_device->size()), "Decoding " + path);
        auto decoded = std::make_unique<QBuffer>();
        QStringEncoder encode(QStringEncoder::Utf8);
        while (!m_device->atEnd()) {
            const QByteArray piece = m_device->read(1 << 20);
            if (piece.isEmpty())
                throw readError(path, *m_device);
            decoded->buffer() += QByteArray(encode(QString(decode(piece))));
        }
        if (decode.hasError())
            throw Error(path, QString("is not valid %1. Save it as UTF-8, or name its --encoding.").arg(decode.name()));
        decoded->open(QIODevice::ReadOnly);
        m_device = std::move(decoded);
    }

    seek(0);
    constexpr int wantedLines = 50;
    const auto isEnough = [&] {
        return std::ranges::count(m_head, '\n') + std::ranges::count(m_head, '\r') / 2 > wantedLines ||
               m_head.size() > longestLineMegabytes << 20;
    };
    bool more = true;
    while (more && !isEnough())
        more = readMore(m_head, growthOf(m_head, 16'384));
    if (m_head.find('\0') != std::string::npos) {
        throw Error(path, "is not a text table. Save a workbook as CSV; for UTF-16 with no byte order mark, give "
                          "--encoding UTF-16LE.");
    }
    if (m_head.find('\n') == std::string::npos && m_head.find('\r') != std::string::npos)
        m_newline = '\r';
    if (!m_device->atEnd()) {
        m_head.resize(m_head.rfind(m_newline) + 1);
        if (m_head.empty())
            throw Error(path, QString("has a line of over %1 MB.").arg(longestLineMegabytes));
    }
    requireUtf8(m_head, 1);
}

void TextFile::seek(std::size_t position)
{
    m_carried.clear();
    m_device->seek(m_start + qint64(position));
}

bool TextFile::readBlock(std::string& block, Dialect dialect)
{
    block = m_carried;
    m_carried.clear();
    while (readMore(block, growthOf(block, blockBytes))) {
        if (const std::size_t length = wholeRecordsLength(block, dialect); length > 0) {
            m_carried.assign(block, length);
            block.resize(length);
            return true;
        }
        if (block.size() > longestLineMegabytes << 20)
            throw Error(
                m_path,
                QString("has a line of over %1 MB, or a quote that is never closed.").arg(longestLineMegabytes));
    }
    if (block.empty())
        return false;
    block += dialect.newline;
    return true;
}

bool TextFile::readMore(std::string& text, qint64 bytes)
{
    bytes = std::min(bytes, m_device->bytesAvailable());
    const std::size_t before = text.size();
    text.resize(before + bytes);
    const qint64 read = m_device->read(text.data() + before, bytes);
    if (read < 0)
        throw readError(m_path, *m_device);
    text.resize(before + read);
    return read > 0;
}

void TextFile::requireUtf8(std::string_view text, qint64 firstLine) const
{
    if (QByteArrayView(text).isValidUtf8())
        return;
    const QList<QByteArray> lines = QByteArrayView(text).toByteArray().split(m_newline);
    const auto bad = std::ranges::find_if_not(lines, &QByteArray::isValidUtf8);
    throw Error(m_path + QString(", line %1").arg(firstLine + (bad - lines.begin())),
                "is not UTF-8. Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.");
}

QStringList readLines(const QString& path, const QString& encoding)
{
    TextFile file(path, encoding);
    const Dialect dialect{'\t', file.newline()};
    file.seek(0);
    QStringList lines;
    std::vector<std::string_view> fields;
    qint64 line = 1;
    for (std::string block; file.readBlock(block, dialect);) {
        file.requireUtf8(block, line);
        Tokenizer tokenizer(block, dialect);
        while (tokenizer.next(fields)) {
            // A spreadsheet pads the line with the separators of its empty columns.
            const std::string_view name = fields.front().substr(0, fields.front().find_last_not_of(",;") + 1);
            if (!name.empty() && !name.starts_with("# "))
                lines << parseName(name);
        }
        line += tokenizer.linesRead();
    }
    return lines;
}

} // namespace calltune
