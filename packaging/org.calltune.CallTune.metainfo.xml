<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.calltune.CallTune</id>
  <name>CallTune</name>
  <summary>See what a sound classifier heard, and correct its scores</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      CallTune shows a sound classifier's scores under the spectrogram, and corrects them species by species while the
      metrics follow. It reads competition tables, BirdNET output, Raven and Audacity labels and recordings as they are.
    </p>
    <p>It is for competitors, model builders and ecologists.</p>
  </description>
  <launchable type="desktop-id">org.calltune.CallTune.desktop</launchable>
  <provides>
    <binary>calltune</binary>
    <binary>calltune-cli</binary>
    <mediatype>application/x-calltune-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
