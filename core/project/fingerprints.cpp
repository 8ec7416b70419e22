#include "core/project/fingerprints.h"

#include "core/audio/audio_reader.h"
#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/formats/sheet_reader.h"

#include <QDateTime>
#include <QDir>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace calltune {
namespace {

class ContentHash
{
public:
    ContentHash() { XXH3_64bits_reset(&m_state); }

    void add(QByteArrayView bytes) { XXH3_64bits_update(&m_state, bytes.data(), std::size_t(bytes.size())); }
    void add(qint64 number) { add(QByteArray::number(number) + '\n'); }
    QString text() const { return QString::number(XXH3_64bits_digest(&m_state), 16); }

private:
    XXH3_state_t m_state{};
};

void hashWhole(ContentHash& hash, const QString& path, const Task& task)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return;
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty(); task.check())
        hash.add(block);
}

void hashMiddle(ContentHash& hash, const QString& path)
{
    if (QFile file(path); file.open(QIODevice::ReadOnly) && file.seek(file.size() / 2))
        hash.add(file.read(4096));
}

Fingerprint fingerprintOf(const QString& path, const QStringList& files, const Fingerprint& known, const Task& task)
{
    Fingerprint print{.isFolder = QFileInfo(path).isDir(), .files = files.size()};
    ContentHash listing;
    ContentHash contents;
    for (const QString& file : files) {
        task.check();
        const QFileInfo info(file);
        const qint64 changedMs = info.lastModified().toMSecsSinceEpoch();
        print.bytes += info.size();
        print.newestMs = std::max(print.newestMs, changedMs);
        // A copy to another system may spell its accents in the other way.
        const QByteArray name = file.mid(path.size()).normalized(QString::NormalizationForm_C).toUtf8();
        for (ContentHash* hash : {&listing, &contents}) {
            hash->add(name);
            hash->add(info.size());
        }
        listing.add(changedMs);
    }
    print.listing = listing.text();

    // Some tools keep a file's time, so what costs nothing to read is read in any case.
    const bool isLarge = print.bytes > 4 << 20 || print.files > 100;
    if (isLarge && print.listing == known.listing)
        return known;
    // A season's audio is terabytes, and each file that is touched is a seek.
    const qsizetype audioStride = files.size() / 256 + 1;
    for (qsizetype index = 0; index < files.size(); ++index) {
        task.check();
        if (!isAudioFileName(files[index]))
            hashWhole(contents, files[index], task);
        else if (index % audioStride == 0)
            hashMiddle(contents, files[index]);
    }
    print.contents = contents.text();
    return print;
}

} // namespace

QJsonObject Fingerprint::toJson() const
{
    return {{"folder", isFolder}, {"files", files},     {"bytes", bytes},
            {"newest", newestMs}, {"listing", listing}, {"contents", contents}};
}

Fingerprint Fingerprint::fromJson(const QJsonObject& json)
{
    return {json["folder"].toBool(),    json["files"].toInt(),      json["bytes"].toInteger(),
            json["newest"].toInteger(), json["listing"].toString(), json["contents"].toString()};
}

Fingerprints fingerprintsOf(const Inputs& inputs, const Fingerprints& known, const Task& task)
{
    struct Use {
        bool audio = false;
        bool tables = false;
    };
    QMap<QString, Use> uses;
    for (const auto& [path, kind] : inputs.usedPaths())
        (kind == Input::Kind::Audio ? uses[path].audio : uses[path].tables) = true;

    Fingerprints prints;
    for (auto use = uses.cbegin(); use != uses.cend(); ++use) {
        task.report("Checking the inputs", double(prints.size()) / double(uses.size()));
        const QString& path = use.key();
        if (const QFileInfo info(path); !info.isFile() && !info.isDir())
            continue;
        const auto isWanted = [&](const QString& file) {
            return (use->audio && isAudioFileName(file)) || (use->tables && isTableFileName(file));
        };
        prints[path] = fingerprintOf(path, filesAt(path, isWanted, task), known.value(path), task);
    }
    return prints;
}

QStringList changedInputs(const Fingerprints& before, const Fingerprints& now)
{
    QStringList changes;
    for (auto old = before.cbegin(); old != before.cend(); ++old) {
        const QString name = QFileInfo(old.key()).fileName();
        const auto found = now.find(old.key());
        if (found == now.end())
            changes << name + " (missing)";
        else if (found->files > old->files)
            changes << name + " (" + counted(found->files - old->files, "more file") + ')';
        else if (found->files < old->files)
            changes << name + " (" + counted(old->files - found->files, "file") + " fewer)";
        else if (found->contents != old->contents)
            changes << name;
    }
    return changes;
}

} // namespace calltune
