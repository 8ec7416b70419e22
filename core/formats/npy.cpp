#include "core/formats/npy.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/table/score_table.h"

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
    QByteArrayView data;
};

NpyHeader parseHeader(QByteArrayView bytes)
{
    constexpr qsizetype shortestFile = 12;
    if (bytes.size() < shortestFile || !bytes.startsWith(npyMagic))
        throw Error("is not a NumPy array.");
    const qsizetype start = bytes[6] == 1 ? 10 : 12;
    const qsizetype length =
        bytes[6] == 1 ? qFromLittleEndian<quint16>(bytes.data() + 8) : qFromLittleEndian<quint32>(bytes.data() + 8);
    if (length > bytes.size() - start)
        throw Error("is cut short in its header.");

    static const QRegularExpression typeForm(R"('descr':\s*'([<>|=])([fiubU])(\d{1,6})')");
    static const QRegularExpression shapeForm(R"('shape':\s*\(([\d,L ]*)\))");
    const QString text = QString::fromLatin1(bytes.sliced(start, length));
    const QRegularExpressionMatch type = typeForm.match(text);
    const QRegularExpressionMatch shape = shapeForm.match(text);
    if (!type.hasMatch() || !shape.hasMatch())
        throw Error("holds no plain array of numbers. Save one with numpy.save(file, array.astype('float32')).");

    NpyHeader header{type.captured(1) == ">",
                     type.captured(2).at(0).toLatin1(),
                     type.captured(3).toLongLong(),
                     text.contains("'fortran_order': True"),
                     {},
                     bytes.sliced(start + length)};
    header.itemBytes *= header.kind == 'U' ? 4 : 1;
    auto wanted = double(header.itemBytes);
    for (const QString& part : shape.captured(1).remove(' ').remove('L').split(',', Qt::SkipEmptyParts)) {
        wanted *= part.toDouble();
        header.shape.push_back(part.toLongLong());
    }
    if (!(wanted > 0))
        throw Error("holds an empty array.");
    if (wanted > double(header.data.size()))
        throw Error("is cut short: it holds fewer values than its header says.");
    header.data.truncate(qsizetype(wanted));
    return header;
}

template <typename Value, typename Bits>
void fillColumns(const NpyHeader& header, qint64 rows, std::vector<std::vector<double>>& columns)
{
    constexpr qint64 tileRows = 256;
    const auto width = qint64(columns.size());
    for (qint64 first = 0; first < rows; first += tileRows) {
        for (qint64 column = 0; column < width; ++column) {
            for (qint64 row = first; row < std::min(rows, first + tileRows); ++row) {
                const char* item = header.data.data() +
                                   sizeof(Bits) * (header.columnsFirst ? column * rows + row : row * width + column);
                const Bits bits = header.bigEndian ? qFromBigEndian<Bits>(item) : qFromLittleEndian<Bits>(item);
                columns[column][row] = double(std::bit_cast<Value>(bits));
            }
        }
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

QStringList stringsOf(const NpyHeader& header)
{
    QStringList strings;
    for (qsizetype first = 0; first < header.data.size(); first += header.itemBytes) {
        std::u32string text;
        for (qsizetype at = first; at < first + header.itemBytes; at += 4) {
            const char* item = header.data.data() + at;
            if (const quint32 code =
                    header.bigEndian ? qFromBigEndian<quint32>(item) : qFromLittleEndian<quint32>(item);
                code != 0)
                text += char32_t(code);
        }
        strings << QString::fromStdU32String(text);
    }
    return strings;
}

std::vector<NpyArray> parseNpz(const QByteArray& bytes)
{
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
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
        if (total > 1032 * zip_uint64_t(bytes.size()))
            throw Error("is damaged or cut short.");
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0),
                                                                      zip_fclose);
        // Asking for one byte more reaches the end, where the checksum is tested.
        QByteArray content(qsizetype(entry.size) + 1, Qt::Uninitialized);
        if (!file || zip_fread(file.get(), content.data(), content.size()) != qint64(entry.size))
            throw Error("is damaged or cut short.");
        content.chop(1);
        try {
            arrays.push_back(parseNpy(content));
            arrays.back().name = QString::fromUtf8(entry.name).chopped(4);
        } catch (const Error& error) {
            problem = error.message(); // Other things may lie beside the scores.
        }
    }
    if (arrays.empty())
        throw Error(problem);
    return arrays;
}

} // namespace

NpyArray parseNpy(QByteArrayView bytes)
{
    const NpyHeader header = parseHeader(bytes);
    NpyArray array{.shape = header.shape};
    if (header.kind == 'U') {
        array.strings = stringsOf(header);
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
    array.columns.assign(width, std::vector<double>(shape[0]));
    fill(header, shape[0], array.columns);
    return array;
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
        throw Error(path, QString("cannot be read (%1).").arg(file.errorString()));
    const QByteArray bytes = file.readAll();
    try {
        if (!bytes.startsWith(npyMagic))
            return parseNpz(bytes);
        std::vector<NpyArray> one;
        one.push_back(parseNpy(bytes));
        return one;
    } catch (const Error& error) {
        throw Error(path, error.message());
    }
}

} // namespace calltune
