#include "core/table/recording_name.h"

#include "core/audio/audio_reader.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace calltune {
namespace {

QString withoutAudioExtension(const QString& name)
{
    return name.lastIndexOf('.') > 0 && isAudioFileName(name) ? name.left(name.lastIndexOf('.')) : name;
}

/// Whether a word starts after the separator at `position`. Digits there are more likely a time than a tool's suffix.
bool startsSuffix(const QString& stem, qsizetype position)
{
    return position > 0 && position + 1 < stem.size() && QStringView(u"._- ").contains(stem[position]) &&
           stem[position + 1].isLetter();
}

qsizetype sharedSuffixLength(const std::vector<RecordingName>& names)
{
    const QString& first = names.front().stem;
    if (std::ranges::all_of(names, [&](const RecordingName& name) { return name.stem == first; }))
        return 0;
    for (qsizetype position = 1; position < first.size(); ++position) {
        const QStringView suffix = QStringView(first).mid(position);
        const auto hasIt = [&](const RecordingName& name) {
            return name.stem.size() > suffix.size() && name.stem.endsWith(suffix);
        };
        if (startsSuffix(first, position) && std::ranges::all_of(names, hasIt))
            return suffix.size();
    }
    return 0;
}

} // namespace

RecordingName RecordingName::fromPath(const QString& path)
{
    RecordingName name{.path = path};
    name.folders = QString(path).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    name.folders.removeAll(".");
    std::ranges::reverse(name.folders);
    name.stem = withoutAudioExtension(name.folders.isEmpty() ? path : name.folders.takeFirst());

    // BirdCLEF 2021 leaves the file's date out of its ids.
    constexpr int dateLength = 9;
    const QStringView end = QStringView(name.stem).right(dateLength);
    if (name.stem.size() > dateLength && end.startsWith('_') &&
        std::ranges::all_of(end.mid(1), [](QChar c) { return c.isDigit(); }))
        name.variants << name.stem.chopped(dateLength);
    return name;
}

std::vector<RecordingName> RecordingName::fromTableFiles(const QStringList& paths)
{
    static const QRegularExpression toolSuffix(
        R"((?<=.)[._\- ](birdnet|table\.\d|selections?|labels?|annotations?|raven|audacity|results?|scores?|)"
        R"(predictions?|detections?|frames)(?![a-z]).*$)",
        QRegularExpression::CaseInsensitiveOption);

    std::vector<RecordingName> names;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        const QString full = file.completeBaseName();
        RecordingName name{.stem = full, .folders = fromPath(file.absoluteFilePath()).folders, .variants = {full}};
        for (qsizetype position = full.size() - 1; position > 0; --position) {
            if (startsSuffix(full, position))
                name.variants << full.left(position);
        }
        names.push_back(name);
    }
    const qsizetype shared = names.empty() ? 0 : sharedSuffixLength(names);
    QHash<QString, QString> fullNames;
    bool collides = false;
    for (RecordingName& name : names) {
        name.stem = withoutAudioExtension(name.stem.chopped(shared).remove(toolSuffix));
        // Files such as night_frames_1 and night_frames_2 are two recordings, whatever their names suggest.
        const QString rest = name.variants.front().mid(name.stem.size());
        const QString place = name.folders.join('/') + '/' + name.stem;
        const auto digits = [](QString text) { return text.removeIf([](QChar c) { return !c.isDigit(); }); };
        const QString earlier = fullNames.value(place, rest);
        collides = collides ||
                   (earlier != rest && digits(earlier) != digits(rest) && !rest.contains("table", Qt::CaseInsensitive));
        fullNames.insert(place, rest);
    }
    if (collides) {
        for (RecordingName& name : names)
            name.stem = withoutAudioExtension(name.variants.front().chopped(shared));
    }
    return names;
}

} // namespace calltune
