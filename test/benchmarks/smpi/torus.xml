<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- Plain links with no MPI overheads, and the logical ring as the all-reduce. -->
  <config>
    <prop id="network/crosstraffic" value="0"/>
    <prop id="network/TCP-gamma" value="0"/>
    <prop id="smpi/allreduce" value="lr"/>
    <prop id="smpi/simulate-computation" value="no"/>
  </config>
  <cluster id="slice" prefix="chip" suffix="" radical="0-511" speed="1Tf" bw="100GBps" lat="1us"
           sharing_policy="SPLITDUPLEX" topology="TORUS" topo_parameters="8,8,8"/>
</platform>
