<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kinetype-project">
    <comment>Kinetype project</comment>
    <sub-class-of type="application/json"/>
    <icon name="kinetype"/>
    <glob pattern="*.kinetype.json"/>
  </mime-type>
  <mime-type type="application/x-kinetype-blueprint">
    <comment>Kinetype blueprint</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.blueprint.json"/>
  </mime-type>
  <mime-type type="application/x-kinetype-pack">
    <comment>Kinetype pack</comment>
    <icon name="kinetype"/>
    <glob pattern="*.ktp"/>
    <magic>
      <match type="string" offset="0" value="\x89KTP"/>
    </magic>
  </mime-type>
</mime-info>
