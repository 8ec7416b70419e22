#pragma once

#include "core/recipe/recipe.h"

#include <QDateTime>
#include <QMap>

class QDir;

namespace calltune {

/// A recipe, kept under a name.
struct Snapshot {
    struct Export {
        QString path;
        QDateTime time;

        bool operator==(const Export&) const = default;
    };

    int id = 0;
    QString name;
    Recipe recipe;
    QString run;           ///< The name of the run that it was on. Empty: all runs, blended.
    QList<Export> exports; ///< The latest last.

    /// Stays the same when it is renamed.
    QString key() const { return QString("snapshot:%1").arg(id); }
    bool operator==(const Snapshot&) const = default;
};

/// What only the user can know of a run or a snapshot.
struct RunNotes {
    std::optional<double> leaderboard;
    std::optional<double> minutes; ///< Of inference.

    bool operator==(const RunNotes&) const = default;
};

/// The user's record of experiments.
struct RunBook {
    QList<Snapshot> snapshots;
    /// By Contender::key.
    QMap<QString, RunNotes> notes;
    /// So much score is worth so many minutes of inference.
    double rateScore = 0.01;
    double rateMinutes = 25;

    /// A name that is taken gets a number.
    Snapshot& add(const QString& name, const Recipe& recipe, const QString& run);
    /// Null if there is none with that key.
    Snapshot* find(const QString& key);
    void remove(const QString& key);
    /// Notes the file on the latest snapshot of this recipe and run, or on a new one that is named after the file.
    void recordExport(const Recipe& recipe, const QString& run, const Snapshot::Export& file);

    /// Paths are written relative to `folder`.
    QJsonObject toJson(const QDir& folder) const;
    /// Throws Error for a recipe that is not allowed.
    static RunBook fromJson(const QJsonObject& json, const QDir& folder);

    bool operator==(const RunBook&) const = default;
};

} // namespace calltune
