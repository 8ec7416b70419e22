<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-calltune-project">
    <comment>CallTune project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.calltune.CallTune"/>
    <glob pattern="*.calltune"/>
  </mime-type>
</mime-info>
