#include "core/fit/class_values.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/preview.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"

#include <QRegularExpression>

namespace calltune {
namespace {

struct ValueKindInfo {
    const char* name;
    std::vector<std::string_view> columnNames;
};

const ValueKindInfo& infoOfKind(ValueKind kind)
{
    static const std::array<ValueKindInfo, 5> all{
        {{"prevalence", {"prevalence", "prior", "share", "frequency", "percent"}},
         {"score", {"score", "lwlrap", "publicscore"}},
         {"factor", {"factor", "truefactor"}},
         {"slope", {"slope"}},
         {"value", {"value"}}}};
    return all[int(kind)];
}

class ClassValueReader
{
public:
    ClassValueReader(TextFile file, ValueKind kind, const ClassCatalogue& classes)
        : m_file(std::move(file)), m_kind(kind), m_classes(classes)
    {
    }

    ClassValueTable read()
    {
        const Preview preview =
            previewOf(m_file, [&](const Preview& each) { return each.header.size() > 1 && namedColumn(each.header); });
        m_dialect = preview.dialect;
        m_column = namedColumn(preview.header);
        if (m_column) {
            const std::string& title = preview.header[*m_column];
            m_inPercent = title.find('%') != std::string::npos || plainName(title) == "percent";
            m_width = preview.header.size();
        }

        // With no known name in it, the first line may be a header or may be values.
        m_file.seek(m_column ? preview.bodyPosition : 0);
        qint64 firstLine = m_column ? preview.bodyLine : 1;
        std::vector<std::string_view> fields;
        for (std::string block; m_file.readBlock(block, m_dialect);) {
            m_file.requireUtf8(block, firstLine);
            Tokenizer tokenizer(block, m_dialect);
            for (qint64 line = firstLine; tokenizer.next(fields); line = firstLine + tokenizer.linesRead())
                readRecord({fields.begin(), fields.end()}, m_file.path() + QString(", line %1").arg(line));
            firstLine += tokenizer.linesRead();
        }
        if (m_table.values.isEmpty() && m_table.unknown.isEmpty())
            throw Error(m_file.path(), QString("has no line with a class and its %1.").arg(infoOfKind(m_kind).name));
        if (m_table.values.isEmpty())
            throw Error(m_file.path(), QString("names no class of the scores, only %1.").arg(someOf(m_table.unknown)));
        return m_table;
    }

private:
    std::optional<std::size_t> namedColumn(const Preview::Record& header) const
    {
        for (const std::string_view name : infoOfKind(m_kind).columnNames) {
            if (const auto found = std::ranges::find(header, name, plainName); found != header.end())
                return found - header.begin();
        }
        return {};
    }

    void readRecord(Preview::Record fields, const QString& place)
    {
        while (!fields.empty() && fields.back().empty())
            fields.pop_back();
        // A decimal comma between commas.
        if (m_dialect.separator == ',' && m_width == 2 && fields.size() == 3 && isDigits(fields[1])) {
            fields[1] += ',' + fields[2];
            fields.pop_back();
        }
        const std::size_t column = m_column.value_or(fields.size() - 1);
        if (fields.size() < 2 || column >= fields.size() || isMissing(fields[column]) || fields[0].starts_with('#'))
            return;
        const std::optional<double> value = parseValue(fields[column]);
        if (!value && !m_column && m_table.values.isEmpty() && keyIn(fields, column).isEmpty())
            return;
        const bool isMultiplier = m_kind == ValueKind::Factor || m_kind == ValueKind::Slope;
        if (const bool isSane = value && std::abs(*value) <= 1e30; m_kind == ValueKind::Number && !isSane)
            throw Error(place, quoted(toQString(fields[column])) + " is not a finite number.");
        if (m_kind != ValueKind::Number &&
            (!value || !(isMultiplier ? *value > 0 && std::isfinite(*value) : *value >= 0 && *value <= 1))) {
            throw Error(place,
                        QString("the %1 is %2, and must be %3.")
                            .arg(infoOfKind(m_kind).name, quoted(toQString(fields[column])),
                                 isMultiplier ? "a positive number" : "a number from 0 to 1, or have a percent sign"));
        }

        const QString key = keyIn(fields, column);
        if (key.isEmpty())
            m_table.unknown << parseName(fields[column == 0 ? 1 : 0]);
        else if (m_table.values.value(key, *value) != *value)
            throw Error(place, QString("gives %1 a second value.").arg(quoted(key)));
        else
            m_table.values.insert(key, *value);
    }

    std::optional<double> parseValue(std::string_view text) const
    {
        const bool hasSign = text.ends_with('%');
        const std::optional<double> number = parseNumber(trimmed(text.substr(0, text.size() - int(hasSign))));
        return number && (hasSign || m_inPercent) ? *number / 100 : number;
    }

    /// Words come before numbers, which may be a class's name but may also number the lines.
    QString keyIn(const Preview::Record& fields, std::size_t valueColumn) const
    {
        for (const bool takesNumbers : {false, true}) {
            for (std::size_t column = 0; column < fields.size(); ++column) {
                if (column == valueColumn || fields[column].empty() || isDigits(fields[column]) != takesNumbers)
                    continue;
                if (QString key = m_classes.find(parseName(fields[column])); !key.isEmpty())
                    return key;
            }
        }
        return {};
    }

    TextFile m_file;
    ValueKind m_kind;
    const ClassCatalogue& m_classes;
    Dialect m_dialect;
    std::optional<std::size_t> m_column;
    std::size_t m_width = 2;
    bool m_inPercent = false;
    ClassValueTable m_table;
};

} // namespace

QJsonObject classValuesToJson(const ClassValues& values)
{
    QJsonObject json;
    for (auto entry = values.begin(); entry != values.end(); ++entry)
        json[entry.key()] = *entry;
    return json;
}

ClassValues classValuesFromJson(const QJsonObject& json)
{
    ClassValues values;
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        if (entry->isDouble())
            values[entry.key()] = entry->toDouble();
    }
    return values;
}

ClassValueTable readClassValues(const QString& path, ValueKind kind, const ClassCatalogue& classes)
{
    return ClassValueReader(TextFile(path), kind, classes).read();
}

ClassValueTable parseClassValues(const QString& text, ValueKind kind, const ClassCatalogue& classes)
{
    static const QRegularExpression spaced(
        R"(^([^\t;,|\n]*[^\s;,|:=])(?: *[:=] *| +)([\d.]+(?:,\d+)?(?:e-?\d+)? ?%?)[ \r]*$)",
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    const QStringList lines = text.split('\n', Qt::SkipEmptyParts);
    const bool isSpaced = 2 * lines.filter(spaced).size() >= lines.size();
    return ClassValueReader(TextFile::fromText("The text", isSpaced ? QString(text).replace(spaced, "\\1\t\\2") : text),
                            kind, classes)
        .read();
}

bool hasColumnOf(const QString& path, ValueKind kind)
{
    // A wider table is one of scores, in which a class may have any name.
    constexpr std::size_t mostColumns = 6;
    const auto names = [&](const Preview& preview) {
        return preview.header.size() <= mostColumns &&
               std::ranges::count(preview.header, std::string_view(infoOfKind(kind).name), plainName) > 0;
    };
    try {
        return names(previewOf(TextFile(path), names));
    } catch (const Error&) {
        return false;
    }
}

} // namespace calltune
