#pragma once

#include "core/base/task.h"
#include "core/workspace/inputs.h"

#include <QJsonObject>

namespace calltune {

/// What a file, or the inputs under a folder, held at one time.
struct Fingerprint {
    bool isFolder = false;
    qint64 files = 0;
    qint64 bytes = 0;
    qint64 newestMs = 0; ///< The latest time of change, since 1970.
    /// A hash of the files' names, sizes and times. It only spares reading them again.
    QString listing;
    /// A hash of the tables' bytes, and of the recordings' sizes and samples. A copy has the same.
    QString contents;

    QJsonObject toJson() const;
    static Fingerprint fromJson(const QJsonObject& json);

    bool operator==(const Fingerprint&) const = default;
};

/// By absolute path.
using Fingerprints = QMap<QString, Fingerprint>;

/// One for each path that the inputs use and that exists. Large inputs whose listing is as `known` are not read.
Fingerprints fingerprintsOf(const Inputs& inputs, const Fingerprints& known = {}, const Task& task = {});

/// Names what `now` lacks or has with other contents, as in "labels.csv" and "birdnet (3 more files)".
QStringList changedInputs(const Fingerprints& before, const Fingerprints& now);

} // namespace calltune
