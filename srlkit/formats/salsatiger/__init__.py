"""SalsaTigerXML: TIGER syntax graphs, with frames that point at their nodes."""
