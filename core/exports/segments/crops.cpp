#include "core/exports/segments/crops.h"

#include "core/audio/wav_file.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/exports/editor_files.h"
#include "core/spectrogram/model_view.h"

#include <QRegularExpression>

namespace calltune {

CropFiles::CropFiles(const SegmentJob& job, QString name, std::vector<Crop> crops)
    : m_job(job), m_name(std::move(name)), m_crops(std::move(crops)), m_names(safeFileNames(job.rows().recordings()))
{
    QStringList silent;
    for (const Crop& crop : m_crops) {
        const QString& recording = job.source.nameOf(crop.recording);
        if (job.workspace.files[recording].audio.isEmpty() && !silent.endsWith(recording))
            silent << recording;
    }
    if ((job.request.cropsAudio || job.request.cropsMel) && !silent.isEmpty())
        throw Error(QString("Crops need audio, and there is none for %1: %2.")
                        .arg(counted(silent.size(), "recording"), someOf(silent)));
}

QString CropFiles::stemOf(const Crop& crop) const
{
    return m_name + '/' + m_names[crop.recording] + '_' + QString::number(crop.span.start, 'f', 3);
}

void CropFiles::writeCropsOf(int recording, const StagedFolder& folder) const
{
    const std::span own = cropsIn(recording);
    if (own.empty())
        return;
    AudioReader reader(probeAudio(m_job.workspace.files[m_job.source.nameOf(recording)].audio, m_job.task.quiet()));
    const int rate = reader.info().rate;
    for (const Crop& crop : own) {
        m_job.task.check();
        std::vector<float> samples(std::llround(crop.span.length() * rate));
        reader.read(std::llround(crop.span.start * rate), samples);
        const QString wav = folder.pathOf(stemOf(crop) + ".wav");
        writeFile(wav, wavFile(samples, rate, WavDepth::Float32));
        // From the crop's own file, so that it is what a model would compute of it.
        if (m_job.request.cropsMel)
            writeMelSpectrogram(probeAudio(wav), {}, folder.pathOf(stemOf(crop) + ".npy"), m_job.task.quiet());
        if (!m_job.request.cropsAudio)
            QFile::remove(wav);
    }
}

void CropFiles::write(StagedFolder& folder, const QStringList& ownColumns,
                      const std::function<void(qint64 index, Lines& lines)>& addOwn) const
{
    const SegmentRequest& request = m_job.request;
    const int recordings = request.cropsAudio || request.cropsMel ? m_job.rows().recordingCount() : 0;
    parallelFor(recordings, [&](qint64 recording) {
        m_job.task.report("Cropping", double(recording) / recordings);
        writeCropsOf(int(recording), folder);
    });

    QStringList header = QStringList{"recording", "start", "end"} + ownColumns;
    if (request.cropsAudio)
        header << "audio";
    if (request.cropsMel)
        header << "mel";
    QFile earlier(QDir(request.path).filePath(m_name + ".csv"));
    const QString listed = earlier.open(QIODevice::ReadOnly) ? QString::fromUtf8(earlier.readAll()) : QString();
    const QRegularExpression cropName(",\"?(" + m_name + R"((?:/[^./"\n][^/"\n]*?)+?_\d+\.\d{3}\.(?:wav|npy)))");
    for (const QRegularExpressionMatch& match : cropName.globalMatch(listed))
        folder.retire(match.captured(1));

    LineWriter list(folder.pathOf(m_name + ".csv"), {}, ',', m_job.task);
    list.writeHeader(header);
    list.write(std::ssize(m_crops), int(header.size()), [&](qint64 index, Lines& lines) {
        const Crop& crop = m_crops[index];
        lines.name(givenNameOf(m_job.workspace, m_job.source.nameOf(crop.recording)));
        lines.number(crop.span.start).number(crop.span.end);
        if (addOwn)
            addOwn(index, lines);
        if (request.cropsAudio)
            lines.text(stemOf(crop) + ".wav");
        if (request.cropsMel)
            lines.text(stemOf(crop) + ".npy");
        lines.endLine();
    });
    list.commit();
}

} // namespace calltune
