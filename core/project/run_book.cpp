#include "core/project/run_book.h"

#include <QDir>
#include <QJsonArray>

#include <ranges>

namespace calltune {

Snapshot& RunBook::add(const QString& name, const Recipe& recipe, const QString& run)
{
    QString unique = name;
    for (int number = 2; std::ranges::count(snapshots, unique, &Snapshot::name) > 0; ++number)
        unique = name + QString(" (%1)").arg(number);
    return snapshots.emplace_back(Snapshot{snapshots.isEmpty() ? 1 : snapshots.back().id + 1, unique, recipe, run});
}

Snapshot* RunBook::find(const QString& key)
{
    const auto found = std::ranges::find(snapshots, key, &Snapshot::key);
    return found == snapshots.end() ? nullptr : &*found;
}

void RunBook::remove(const QString& key)
{
    snapshots.removeIf([&](const Snapshot& snapshot) { return snapshot.key() == key; });
    notes.remove(key);
}

void RunBook::recordExport(const Recipe& recipe, const QString& run, const Snapshot::Export& file)
{
    const auto latestFirst = std::views::reverse(snapshots);
    const auto found = std::ranges::find_if(
        latestFirst, [&](const Snapshot& snapshot) { return snapshot.recipe == recipe && snapshot.run == run; });
    Snapshot& snapshot =
        found != latestFirst.end() ? *found : add(QFileInfo(file.path).completeBaseName(), recipe, run);
    snapshot.exports.removeIf([&](const Snapshot::Export& earlier) { return earlier.path == file.path; });
    snapshot.exports << file;
}

QJsonObject RunBook::toJson(const QDir& folder) const
{
    QJsonArray list;
    for (const Snapshot& snapshot : snapshots) {
        QJsonArray exports;
        for (const auto& [path, time] : snapshot.exports)
            exports << QJsonObject{{"path", folder.relativeFilePath(path)},
                                   {"time", time.toUTC().toString(Qt::ISODateWithMs)}};
        list << QJsonObject{{"id", snapshot.id},
                            {"name", snapshot.name},
                            {"recipe", snapshot.recipe.toJson()},
                            {"run", snapshot.run},
                            {"exports", exports}};
    }
    const auto orNull = [](std::optional<double> value) { return value ? QJsonValue(*value) : QJsonValue(); };
    QJsonObject byKey;
    for (auto entry = notes.begin(); entry != notes.end(); ++entry)
        byKey[entry.key()] =
            QJsonObject{{"leaderboard", orNull(entry->leaderboard)}, {"minutes", orNull(entry->minutes)}};
    return {{"snapshots", list}, {"notes", byKey}, {"rate_score", rateScore}, {"rate_minutes", rateMinutes}};
}

RunBook RunBook::fromJson(const QJsonObject& json, const QDir& folder)
{
    RunBook book;
    for (const QJsonValue entry : json["snapshots"].toArray()) {
        // Ids ascend, whatever an edited file says, so that no two snapshots share a key.
        const int leastId = book.snapshots.isEmpty() ? 1 : book.snapshots.back().id + 1;
        constexpr int highestId = 1'000'000'000;
        Snapshot snapshot{std::max(leastId, std::min(entry["id"].toInt(), highestId)), entry["name"].toString(),
                          Recipe::fromJson(entry["recipe"].toObject()), entry["run"].toString()};
        for (const QJsonValue file : entry["exports"].toArray())
            snapshot.exports.append({QDir::cleanPath(folder.absoluteFilePath(file["path"].toString())),
                                     QDateTime::fromString(file["time"].toString(), Qt::ISODateWithMs)});
        book.snapshots << snapshot;
    }
    const auto number = [](const QJsonValue& value) {
        return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
    };
    const QJsonObject byKey = json["notes"].toObject();
    for (const QString& key : byKey.keys())
        book.notes[key] = {number(byKey[key]["leaderboard"]), number(byKey[key]["minutes"])};
    if (json["rate_score"].toDouble(-1) >= 0 && json["rate_minutes"].toDouble() > 0) {
        book.rateScore = json["rate_score"].toDouble();
        book.rateMinutes = json["rate_minutes"].toDouble();
    }
    return book;
}

} // namespace calltune
