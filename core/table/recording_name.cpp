#include "core/table/recording_name.h"

#include "core/audio/audio_reader.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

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

/// The length of the longest run of words that ends all of these names, and is not the whole of any.
qsizetype sharedSuffixLength(const QStringList& names)
{
    const QString& first = names.front();
    for (qsizetype position = 1; position < first.size(); ++position) {
        const QStringView suffix = QStringView(first).mid(position);
        const auto hasIt = [&](const QString& name) { return name.size() > suffix.size() && name.endsWith(suffix); };
        if (startsSuffix(first, position) && std::ranges::all_of(names, hasIt))
            return suffix.size();
    }
    return 0;
}

constexpr auto toolWord =
    R"([._\- ](?:birdnet|analyzer|table(?:\.\d+)?|selections?|labels?|annotations?|raven(?:.pro)?|)"
    R"(audacity|kaleidoscope|results?|scores?|predictions?|detections?|frames)(?![a-z]))";

/// Without the words of tools at its end.
QString withoutToolWords(QString name)
{
    static const QRegularExpression words(QString("(?<=.)(?:%1)+$").arg(toolWord),
                                          QRegularExpression::CaseInsensitiveOption);
    return withoutAudioExtension(name.remove(words));
}

/// Up to the first word of a tool.
QString beforeToolWords(QString name)
{
    static const QRegularExpression rest(QString("(?<=.)%1.*").arg(toolWord),
                                         QRegularExpression::CaseInsensitiveOption);
    return withoutAudioExtension(name.remove(rest));
}

/// BirdCLEF 2021 leaves the file's date out of its ids.
QStringList withoutDate(const QString& stem)
{
    constexpr int dateLength = 9;
    const QStringView end = QStringView(stem).right(dateLength);
    const bool isDated = stem.size() > dateLength && end.startsWith('_') &&
                         std::ranges::all_of(end.mid(1), [](QChar c) { return c.isDigit(); });
    return isDated ? QStringList{stem.chopped(dateLength)} : QStringList();
}

/// Names the tables of one folder. `shared` is the length of what ends the names of the tables in all folders.
void nameTables(const QStringList& fileNames, qsizetype shared, const std::vector<RecordingName*>& names)
{
    // night_frames_1 and night_frames_2 are two recordings, though night_frames_1 alone would be the frames of night.
    QHash<QString, QSet<QString>> longerStems;
    for (qsizetype index = 0; index < fileNames.size(); ++index) {
        names[index]->stem = withoutToolWords(fileNames[index].chopped(shared));
        longerStems[beforeToolWords(names[index]->stem)] << names[index]->stem;
    }
    const qsizetype sharedHere = sharedSuffixLength(fileNames);
    for (qsizetype index = 0; index < fileNames.size(); ++index) {
        const QString& full = fileNames[index];
        RecordingName& name = *names[index];
        const QString shortest = beforeToolWords(name.stem);
        if (longerStems[shortest].size() == 1)
            name.stem = shortest;
        name.variants << withoutAudioExtension(full);
        for (qsizetype end = full.size() - 1; end >= std::min(shortest.size(), full.size() - sharedHere); --end) {
            if (startsSuffix(full, end))
                name.variants << full.left(end);
        }
        name.variants << withoutDate(name.stem);
    }
}

} // namespace

RecordingName RecordingName::fromPath(const QString& path)
{
    RecordingName name{.path = path};
    name.folders = QString(path).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    name.folders.removeAll(".");
    std::ranges::reverse(name.folders);
    name.stem = withoutAudioExtension(name.folders.isEmpty() ? path : name.folders.takeFirst());
    name.variants = withoutDate(name.stem);
    return name;
}

std::vector<RecordingName> RecordingName::fromTableFiles(const QStringList& paths)
{
    struct Folder {
        QStringList fileNames;
        std::vector<RecordingName*> names;
    };
    std::vector<RecordingName> names(paths.size());
    QHash<QString, Folder> folders;
    QStringList distinct;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QFileInfo file(paths[index]);
        names[index].folders = fromPath(file.absoluteFilePath()).folders;
        Folder& folder = folders[file.absolutePath()];
        folder.fileNames << file.completeBaseName();
        folder.names.push_back(&names[index]);
        distinct << file.completeBaseName();
    }
    distinct.removeDuplicates();
    const qsizetype shared = distinct.size() > 1 ? sharedSuffixLength(distinct) : 0;
    for (const Folder& folder : std::as_const(folders))
        nameTables(folder.fileNames, shared, folder.names);
    return names;
}

} // namespace calltune
