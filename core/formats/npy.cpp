#include "core/formats/npy.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/table/score_table.h"

#include <QBuffer>
#include <QFile>
#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <zip.h>

#include <bit>

namespace calltune {
namespace {

constexpr QByteArrayView npyMagic = "\x93NUMPY";

struct NpyHeader {
    bool bigEndian;
    char kind;
    qint64 itemBytes;
    bool columnsFirst;
    std::vector<qint64> shape;
    qint64 itemCount = 0;
};

/// The bytes of one array, which are read a piece at a time so that they are never all held beside their values.
struct NpyStream {
    qint64 left;
    std::function<qint64(char* bytes, qint64 count)> read;

    static NpyStream of(QIODevice& device)
    {
        return {device.size(), [&device](char* bytes, qint64 count) { return device.read(bytes, count); }};
    }

    /// Valid until the next call.
    QByteArrayView take(qint64 count)
    {
        piece.resize(count);
        if (read(piece.data(), count) != count)
            throw Error("is damaged or cut short.");
        left -= count;
        return piece;
    }

    QByteArray piece = {};
};

NpyHeader parseHeader(NpyStream& stream)
{
    constexpr qsizetype shortestFile = 12;
    const QByteArrayView start = stream.left < shortestFile ? QByteArrayView() : stream.take(8);
    if (!start.startsWith(npyMagic))
        throw Error("is not a NumPy array.");
    const qsizetype length = start[6] == 1 ? qFromLittleEndian<quint16>(stream.take(2).data())
                                           : qFromLittleEndian<quint32>(stream.take(4).data());
    if (length > stream.left)
        throw Error("is cut short in its header.");

    static const QRegularExpression typeForm(R"('descr':\s*'([<>|=])([fiubU])(\d{1,6})')");
    static const QRegularExpression shapeForm(R"('shape':\s*\(([\d,L ]*)\))");
    const QString text = QString::fromLatin1(stream.take(length));
    const QRegularExpressionMatch type = typeForm.match(text);
    const QRegularExpressionMatch shape = shapeForm.match(text);
    if (!type.hasMatch() || !shape.hasMatch())
        throw Error("holds no plain array of numbers. Save one with numpy.save(file, array.astype('float32')).");

    NpyHeader header{type.captured(1) == ">",
                     type.captured(2).at(0).toLatin1(),
                     type.captured(3).toLongLong(),
                     text.contains("'fortran_order': True"),
                     {}};
    header.itemBytes *= header.kind == 'U' ? 4 : 1;
    auto wanted = double(header.itemBytes);
    for (const QString& part : shape.captured(1).remove(' ').remove('L').split(',', Qt::SkipEmptyParts)) {
        wanted *= part.toDouble();
        header.shape.push_back(part.toLongLong());
    }
    if (!(wanted > 0))
        throw Error("holds an empty array.");
    if (wanted > double(stream.left))
        throw Error("is cut short: it holds fewer values than its header says.");
    header.itemCount = qint64(wanted) / header.itemBytes;
    return header;
}

template <typename Value, typename Bits>
void fillColumns(const NpyHeader& header, NpyStream& stream, std::vector<std::vector<double>>& columns)
{
    const auto append = [&](std::vector<double>& column, const char* item, qint64 count, qint64 stride) {
        for (; count > 0; --count, item += stride * sizeof(Bits)) {
            const Bits bits = header.bigEndian ? qFromBigEndian<Bits>(item) : qFromLittleEndian<Bits>(item);
            column.push_back(double(std::bit_cast<Value>(bits)));
        }
    };
    const auto width = qint64(columns.size());
    const qint64 rows = header.itemCount / width;
    for (std::vector<double>& column : columns) {
        column.reserve(rows);
        if (header.columnsFirst)
            append(column, stream.take(rows * header.itemBytes).data(), rows, 1);
    }
    const qint64 tileRows = 16 + 500'000 / width;
    constexpr qint64 abreast = 16; // Neighbouring columns share cache lines, so one thread takes them.
    for (qint64 first = 0; first < rows && !header.columnsFirst; first += tileRows) {
        const qint64 count = std::min(tileRows, rows - first);
        const char* const tile = stream.take(count * width * header.itemBytes).data();
        parallelFor((width + abreast - 1) / abreast, [&](qint64 group) {
            for (qint64 column = group * abreast; column < std::min(width, (group + 1) * abreast); ++column)
                append(columns[column], tile + column * header.itemBytes, count, width);
        });
    }
}

auto fillerFor(const NpyHeader& header)
{
    const QByteArray type = header.kind + QByteArray::number(header.itemBytes);
    static const QHash<QByteArray, decltype(&fillColumns<float, quint32>)> fillers{
        {"f2", fillColumns<qfloat16, quint16>}, {"f4", fillColumns<float, quint32>},
        {"f8", fillColumns<double, quint64>},   {"b1", fillColumns<quint8, quint8>},
        {"u1", fillColumns<quint8, quint8>},    {"i1", fillColumns<qint8, quint8>},
        {"i2", fillColumns<qint16, quint16>},   {"i4", fillColumns<qint32, quint32>},
        {"i8", fillColumns<qint64, quint64>}};
    if (!fillers.contains(type))
        throw Error(QString("holds values of type %1. Save them as float16, float32 or float64.").arg(type));
    return fillers[type];
}

QStringList stringsOf(const NpyHeader& header, NpyStream& stream)
{
    QStringList strings;
    for (qint64 index = 0; index < header.itemCount; ++index) {
        const QByteArrayView bytes = stream.take(header.itemBytes);
        std::u32string text;
        for (const char* item = bytes.begin(); item < bytes.end(); item += 4) {
            if (const quint32 code =
                    header.bigEndian ? qFromBigEndian<quint32>(item) : qFromLittleEndian<quint32>(item);
                code != 0)
                text += char32_t(code);
        }
        strings << QString::fromStdU32String(text);
    }
    return strings;
}

NpyArray readArray(NpyStream& stream)
{
    const NpyHeader header = parseHeader(stream);
    NpyArray array{.shape = header.shape};
    if (header.kind == 'U') {
        array.strings = stringsOf(header, stream);
        return array;
    }
    std::vector<qint64> shape = header.shape;
    while (shape.size() > 2 && std::ranges::count(shape, 1) > 0)
        shape.erase(std::ranges::find(shape, 1));
    if (shape.size() > 2 || shape.empty())
        throw Error(QString("has %1. Save frames by classes.").arg(counted(qint64(shape.size()), "dimension")));
    const qint64 width = shape.size() == 2 ? shape[1] : 1;
    if (width > maxClasses || shape[0] > maxRows)
        throw Error(QString("is over the limit of %1 or %2.")
                        .arg(counted(maxRows, "row"), counted(maxClasses, "class", "classes")));
    const auto fill = fillerFor(header);
    requireMemory(double(header.itemCount) * sizeof(double), "The array");
    array.columns.resize(width);
    fill(header, stream, array.columns);
    return array;
}

std::vector<NpyArray> readNpz(const QString& path, qint64 fileBytes)
{
    zip_source_t* source = zip_source_file_create(path.toUtf8().constData(), 0, -1, nullptr);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(source, ZIP_RDONLY, nullptr),
                                                                 zip_discard);
    if (!archive) {
        zip_source_free(source);
        throw Error("is damaged or cut short.");
    }
    constexpr zip_uint64_t largestGigabytes = 4;
    zip_uint64_t total = 0;
    std::vector<NpyArray> arrays;
    QString problem = "holds no arrays.";
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
        zip_stat_t entry{};
        if (zip_stat_index(archive.get(), index, 0, &entry) != 0 || !QByteArrayView(entry.name).endsWith(".npy"))
            continue;
        if (entry.size > (largestGigabytes << 30) - total)
            throw Error(QString("unpacks to over %1 GB.").arg(largestGigabytes));
        // Deflate packs by at most 1032 to 1, so a larger size is damage, and must not be allocated.
        total += entry.size;
        if (total > 1032 * zip_uint64_t(fileBytes))
            throw Error("is damaged or cut short.");
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0),
                                                                      zip_fclose);
        if (!file)
            throw Error("is damaged or cut short.");
        NpyStream stream{qint64(entry.size),
                         [&](char* to, qint64 count) { return qint64(zip_fread(file.get(), to, count)); }};
        try {
            arrays.push_back(readArray(stream));
            arrays.back().name = QString::fromUtf8(entry.name).chopped(4);
        } catch (const MemoryShortage&) {
            throw;
        } catch (const Error& error) {
            problem = error.message(); // Other things may lie beside the scores.
        }
        // Asking for one byte more reaches the end, where the checksum is tested.
        while (stream.left > 0)
            stream.take(std::min<qint64>(stream.left, 1 << 20));
        if (char past = 0; stream.read(&past, 1) != 0)
            throw Error("is damaged or cut short.");
    }
    if (arrays.empty())
        throw Error(problem);
    return arrays;
}

} // namespace

NpyArray parseNpy(QByteArrayView bytes)
{
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), bytes.size()));
    buffer.open(QIODevice::ReadOnly);
    NpyStream stream = NpyStream::of(buffer);
    return readArray(stream);
}

QByteArray npyHeader(const char* type, std::initializer_list<qint64> shape)
{
    constexpr int size = 128; // A multiple of 64, with room for any shape.
    QStringList lengths;
    for (const qint64 length : shape)
        lengths << QString::number(length);
    const QString text =
        QString("{'descr': '%1', 'fortran_order': False, 'shape': (%2), }").arg(type, lengths.join(", "));
    const QByteArray start = npyMagic.toByteArray().append('\1').append('\0').append(char(size - 10)).append('\0');
    return QByteArray(start + text.toLatin1()).leftJustified(size - 1) + '\n';
}

bool isNumpyFile(const QString& path)
{
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(256) : QByteArray();
    return start.startsWith(npyMagic) || (start.startsWith("PK\x03\x04") && start.contains(".npy"));
}

std::vector<NpyArray> readNumpyFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw readError(path, file);
    try {
        if (file.peek(npyMagic.size()) != npyMagic)
            return readNpz(path, file.size());
        NpyStream stream = NpyStream::of(file);
        std::vector<NpyArray> one;
        one.push_back(readArray(stream));
        return one;
    } catch (const Error& error) {
        throw Error(path, error.message());
    }
}

} // namespace calltune
