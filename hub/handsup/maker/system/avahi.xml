<?xml version="1.0"?>
<!-- Written by `handsup install-service`. -->
<service-group>
  <name replace-wildcards="yes">Hands Up on %h</name>
  <service>
    <type>_http._tcp</type>
    <port>@port</port>
    <txt-record>path=/</txt-record>
  </service>
</service-group>
