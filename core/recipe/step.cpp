#include "core/recipe/step.h"

#include "core/base/error.h"

#include <QJsonArray>

namespace calltune {

bool Step::is(const char* name) const
{
    return qstrcmp(type->name, name) == 0;
}

QJsonValue Step::operator[](const char* field) const
{
    if (const QJsonValue value = fields[QLatin1String(field)]; !value.isUndefined())
        return value;
    return std::ranges::find(type->fields, std::string_view(field), &Field::name)->fallback;
}

std::vector<double> Step::numbers(const char* field) const
{
    std::vector<double> values;
    for (const QJsonValue value : (*this)[field].toArray())
        values.push_back(value.toDouble());
    return values;
}

std::vector<double> Step::byClass(const char* field, const QStringList& classes, double unlisted) const
{
    const QJsonObject table = (*this)[field].toObject();
    std::vector<double> values;
    for (const QString& name : classes)
        values.push_back(table[name].toDouble(unlisted));
    return values;
}

Stage Stage::identity(const ScoreTable& table)
{
    return {table.rows, table.scale, [](const ColumnPtr& column, int) { return column; }, true, true};
}

void requireDense(const ScoreTable& table, const QString& what)
{
    if (table.sparse)
        throw Error(what + " needs every score, and a detection list does not say what lies under its floor.");
}

void requireTimes(const ScoreTable& table, const QString& what)
{
    if (table.rows->timing() == Rows::Timing::Indexed)
        throw Error(
            what +
            " needs times, and the table only numbers its windows. Give its hop (--hop) and window length (--window).");
}

} // namespace calltune
