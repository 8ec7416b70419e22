#include "core/formats/roles.h"

#include <algorithm>
#include <unordered_set>

namespace calltune {

std::span<const RoleInfo> roles()
{
    // clang-format off
    static const std::vector<RoleInfo> all{
        {Role::Other, "ignore", "Not used", {}},
        {Role::ClipName, "clip-name", "BirdNET clip name", {}},
        {Role::RowId, "row-id", "Recording and end second", {"rowid"}},
        {Role::Recording, "recording", "Recording",
         {"beginpath", "filepath", "path", "audiopath", "recordingid", "filename", "file", "fname", "beginfile",
          "infile", "recording", "recordingname", "audiofile", "audiofilename", "soundfile", "soundfiles",
          "sourcefile", "wavfile", "fileid", "clipid", "clip", "soundscape", "audioid", "itemid", "textid", "id"}},
        {Role::Folder, "site", "Site or folder", {"folder", "site", "siteid", "sitename"}},
        {Role::RootFolder, "root-folder", "Outer folder", {"indir"}},
        {Role::Start, "start", "Start",
         {"begintimes", "starts", "start", "starttime", "starttimes", "begintime", "begin", "onset", "onsets", "tmin",
          "windowstart", "windowstarts", "startsec", "startsecond", "startseconds", "tstart", "timestart", "starttimesec", "starttimeseconds", "startoffset", "offset",
          "offsets"}},
        {Role::End, "end", "End",
         {"endtimes", "ends", "end", "endtime", "tmax", "windowend", "windowends", "endsec", "endsecond",
          "endseconds", "tend", "timeend", "endtimesec", "endtimeseconds", "endoffset", "stop", "stoptime", "offset", "offsets"}},
        {Role::Duration, "duration", "Duration", {"duration", "durations", "deltatimes"}},
        {Role::FileOffset, "file-offset", "Start within its file", {"fileoffsets", "fileoffset"}},
        {Role::Index, "index", "Window number",
         {"patch", "frame", "chunk", "window", "segment", "patchid", "frameid", "chunkid", "segmentid", "patchindex",
          "frameindex", "chunkindex", "windowindex", "segmentindex", "frameidx", "chunkidx", "windowidx"}},
        {Role::LowHz, "low-hz", "Low frequency", {"lowfreqhz", "lowhz", "lowfreq", "fmin", "minfreq", "freqmin", "lowf"}},
        {Role::HighHz, "high-hz", "High frequency", {"highfreqhz", "highhz", "highfreq", "fmax", "maxfreq", "freqmax", "highf"}},
        {Role::Common, "common-name", "Common name", {"commonname", "comname", "primarycomname", "englishname"}},
        {Role::Scientific, "scientific-name", "Scientific name", {"scientificname", "sciname", "latinname"}},
        {Role::Class, "class", "Class",
         {"class", "species", "speciescode", "speciesid", "speciesname", "ebirdcode", "speciesebirdcode", "eventlabel",
          "label", "top1match", "autoid", "manualid", "annotation", "classname", "taxon"}},
        {Role::ClassList, "class-list", "List of classes", {"birds", "primarylabel", "labels", "ebirdcodes"}},
        {Role::Secondary, "secondary", "Secondary classes", {"secondarylabels"}},
        {Role::Score, "score", "Score",
         {"confidence", "score", "logits", "logit", "probability", "prob", "conf", "confidencescore", "scores",
          "matchratio", "top1score"}},
        {Role::Verdict, "verdict", "Verdict",
         {"verdict", "correct", "observed", "iscorrect", "valid", "validated", "validation", "verified", "confirmed",
          "present", "presence", "truth", "outcome"}},
        {Role::Chance, "sampling-chance", "Chance of being sampled",
         {"samplingchance", "samplingprobability", "inclusionprobability"}},
        {Role::ClassScore, "class-score", "Scores of this class", {}},
        {Role::ClassTruth, "class-truth", "Truth of this class", {}},
    };
    // clang-format on
    return all;
}

const RoleInfo& infoOf(Role role)
{
    return roles()[int(role)];
}

std::optional<Role> roleNamed(const QString& name)
{
    const auto found = std::ranges::find_if(roles(), [&](const RoleInfo& info) { return name == info.name; });
    return found == roles().end() ? std::nullopt : std::optional(found->role);
}

bool describesRow(std::string_view plainName)
{
    static const std::unordered_set<std::string_view> names = [] {
        // clang-format off
        std::unordered_set<std::string_view> all{
            "", "unnamed0", "index", "idx", "level0", "fold", "kfold", "foldid", "epoch", "seed", "split", "run", "model",
            "source", "hour", "hourutc", "minute", "day", "month", "year", "week", "date", "time", "datetime",
            "timestamp", "second", "seconds", "lat", "lon", "latitude", "longitude", "elevation", "rating", "author",
            "weight", "channel", "view", "selection", "samplerate", "songtypeid", "note", "notes", "comment",
            "comments", "remarks", "extra", "overlap", "sensitivity", "minconf", "rank"};
        // clang-format on
        for (const RoleInfo& info : roles()) {
            if (info.role != Role::Score && info.role != Role::Verdict)
                all.insert(info.columnNames.begin(), info.columnNames.end());
        }
        return all;
    }();
    return names.contains(plainName);
}

bool describesByFractions(std::string_view plainName)
{
    static const std::unordered_set<std::string_view> names = [] {
        // clang-format off
        std::unordered_set<std::string_view> all{
            "unnamed0", "index", "epoch", "hour", "hourutc", "minute", "date", "time", "datetime", "timestamp", "second",
            "seconds", "lat", "lon", "latitude", "longitude", "elevation", "rating", "weight", "samplerate", "site",
            "folder", "overlap", "sensitivity", "minconf"};
        // clang-format on
        for (const Role role :
             {Role::Start, Role::End, Role::Duration, Role::FileOffset, Role::LowHz, Role::HighHz, Role::Chance})
            all.insert(infoOf(role).columnNames.begin(), infoOf(role).columnNames.end());
        return all;
    }();
    return names.contains(plainName);
}

} // namespace calltune
