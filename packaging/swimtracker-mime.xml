<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-swimtracker">
    <comment>swimtracker encounter</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="swimtracker"/>
    <glob pattern="*.swim"/>
  </mime-type>
</mime-info>
