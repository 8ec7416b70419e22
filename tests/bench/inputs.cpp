#include "tests/bench/inputs.h"

#include "core/base/error.h"
#include "core/exports/line_writer.h"
#include "core/table/calibration.h"
#include "core/tasks/rows/row_demo.h"

#include <QDateTime>
#include <sndfile.hh>

#include <numbers>
#include <random>

namespace calltune::bench {
namespace {

Inputs labelledInputs(const QDir& folder, const QString& stem)
{
    return {{{Input::Kind::Scores, {folder.filePath(stem + "-scores.csv")}},
             {Input::Kind::Labels, {folder.filePath(stem + "-labels.csv")}}}};
}

bool isWritten(const Inputs& inputs)
{
    return QFile::exists(inputs.list.back().paths.front());
}

} // namespace

Inputs denseSurvey(const QDir& folder, int rows, int classes, int rowsARecording)
{
    Inputs inputs = labelledInputs(folder, QString("dense-%1-%2-%3").arg(rows).arg(classes).arg(rowsARecording));
    if (isWritten(inputs))
        return inputs;
    std::mt19937_64 random(1);
    std::normal_distribution normal;
    std::vector<double> shares;
    std::vector<double> shifts;
    QStringList header{"row_id"};
    for (int index = 0; index < classes; ++index) {
        shares.push_back(std::exp(1.4 * normal(random)));
        shifts.push_back(0.8 * normal(random) - 3);
        header << QString("sp%1").arg(index);
    }
    const double total = std::reduce(shares.begin(), shares.end());

    LineWriter scores(inputs.list.front().paths.front(), {});
    scores.writeHeader(header);
    QList<QByteArray> labels(rows);
    scores.write(rows, classes, [&, labelOf = labels.data()](qint64 row, Lines& lines) {
        std::mt19937 own(quint32(row + 2));
        std::normal_distribution noise(0.0, 1.3);
        const QString id = QString("rec%1_%2").arg(row / rowsARecording).arg(row % rowsARecording * 5 + 5);
        lines.text(id);
        QStringList present;
        for (int index = 0; index < classes; ++index) {
            const bool isPresent = std::uniform_real_distribution()(own) < 1.5 * shares[index] / total;
            lines.number(std::round(1e8 * probabilityOf(noise(own) + 4 * int(isPresent) + shifts[index])) / 1e8);
            if (isPresent)
                present << header.at(index + 1);
        }
        lines.endLine();
        labelOf[row] = QString(id + ',' + (present.isEmpty() ? "nocall" : present.join(' '))).toUtf8();
    });
    scores.commit();
    writeFile(inputs.list.back().paths.front(), QByteArray("row_id,birds\n" + labels.join('\n')));
    return inputs;
}

Inputs detectionSeason(const QDir& folder, int recordings)
{
    constexpr int sites = 50;
    constexpr int species = 11'000;
    constexpr int detectionsARecording = 50;
    Inputs inputs = labelledInputs(folder, QString("season-%1").arg(recordings));
    if (isWritten(inputs))
        return inputs;
    LineWriter scores(inputs.list.front().paths.front(), {});
    scores.writeHeader({"file", "start", "end", "species", "confidence"});
    QList<QByteArray> labels(recordings);
    scores.write(recordings, 5 * detectionsARecording, [labelOf = labels.data()](qint64 recording, Lines& lines) {
        std::mt19937 random(quint32(recording + 1));
        std::uniform_real_distribution share;
        const QDateTime start = QDate(2026, 3, 1).startOfDay(Qt::UTC).addSecs(recording / sites * 2 * 3600);
        const std::string name =
            QString("plot%1_%2.wav").arg(recording % sites).arg(start.toString("yyyyMMdd_HHmmss")).toStdString();
        for (int index = 0; index < detectionsARecording; ++index) {
            // The n-th species is about 1/n as common as the first, and the first detections name each one.
            const qint64 serial = recording * detectionsARecording + index;
            const std::string which =
                "sp" + std::to_string(serial < species ? serial : qint64(std::pow(species, share(random))) - 1);
            const int second = 3 * (4 * index + int(random() % 4));
            const double score = std::round(1e4 * (0.1 + 0.9 * std::pow(share(random), 2))) / 1e4;
            lines.text(name).number(second).number(second + 3).text(which).number(score).endLine();
            if (recording % 101 == 0 && share(random) < score)
                labelOf[recording] +=
                    QString("%1,%2,%3,%4\n").arg(name.c_str()).arg(second).arg(second + 3).arg(which.c_str()).toUtf8();
        }
    });
    scores.commit();
    writeFile(inputs.list.back().paths.front(), QByteArray("file,start,end,species\n" + labels.join()));
    return inputs;
}

Inputs repeatedRowDemo(const QDir& folder, const TaskType& type, int rows)
{
    const QDir own(folder.filePath(QString("%1-%2").arg(type.name).arg(rows)));
    Inputs inputs{{{Input::Kind::Scores, {own.filePath("model_a.csv")}},
                   {Input::Kind::Scores, {own.filePath("model_b.csv")}},
                   {Input::Kind::Labels, {own.filePath("train.csv")}}}};
    inputs.task = &type;
    if (isWritten(inputs))
        return inputs;
    const QDir demo(own.filePath("demo"));
    writeRowDemo(type, demo.path());
    for (const Input& input : std::as_const(inputs.list)) {
        QFile file(demo.filePath(QFileInfo(input.paths.front()).fileName()));
        if (!file.open(QIODevice::ReadOnly))
            throw readError(file.fileName(), file);
        QByteArray text = file.readLine();
        const QByteArrayList lines = file.readAll().trimmed().split('\n');
        for (int row = 0; row < rows; ++row)
            text += QByteArray::number(row / lines.size()) + lines[row % lines.size()] + '\n';
        writeFile(input.paths.front(), text);
    }
    return inputs;
}

Inputs longRecording(const QDir& folder, int hours, int rate, const QString& extension)
{
    const QMap<QString, int> formats{{"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
                                     {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                     {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                     {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
    const QString path = folder.filePath(QString("%1h-%2.%3").arg(hours).arg(rate).arg(extension));
    Inputs inputs{{{Input::Kind::Audio, {path}}}};
    if (isWritten(inputs))
        return inputs;
    std::mt19937 random(1);
    std::normal_distribution noise(0.0, 200.0);
    std::vector<short> minute(60 * rate);
    for (int index = 0; index < std::ssize(minute); ++index) {
        const double into = std::fmod(double(index) / rate, 7.5);
        minute[index] =
            short(noise(random) + (into < 1 ? 6000 * std::sin(2 * std::numbers::pi * (2000 + 2000 * into) * into) : 0));
    }
    const QString partPath = path + ".part";
    {
        SndfileHandle file(QFile::encodeName(partPath).constData(), SFM_WRITE, formats[extension], 1, rate);
        // By the second, since the Vorbis encoder keeps a whole write on the stack.
        for (int second = 0; second < 3600 * hours; ++second) {
            if (file.write(&minute[std::size_t(second % 60) * rate], rate) != rate)
                throw Error(partPath, file.strError());
        }
    }
    QFile::rename(partPath, path);
    return inputs;
}

} // namespace calltune::bench
