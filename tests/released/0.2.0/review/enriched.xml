<publication-venues>
   <pub-venue>
      <id>0</id>
      <idClass>201</idClass>
      <acronym>ICTG</acronym>
      <title>Conference on Tide Gauges</title>
      <pub-type>C</pub-type>
      <acronym-formerly source="venuecrawler">WOM</acronym-formerly>
      <title-formerly source="venuecrawler">Workshop on Marigraphs</title-formerly>
      <history source="venuecrawler" version="1">
         <name-in-use acronym="WOM" title="Workshop on Marigraphs" first="2001" last="2002"/>
         <name-in-use acronym="ICTG" title="Conference on Tide Gauges" first="2004" last="2010"/>
         <rename year="2004" old-acronym="WOM" new-acronym="ICTG" old-title="Workshop on Marigraphs" new-title="Conference on Tide Gauges"/>
         <edition year="2001" ordinal="1" acronym="WOM" title="Workshop on Marigraphs" start-date="2001-05-04" end-date="2001-05-06" city="Nice" country="FR" url="https://ictg.example/2001/" status="archived"/>
         <edition year="2002" ordinal="2" acronym="WOM" title="Workshop on Marigraphs" start-date="2002-05-04" end-date="2002-05-06" city="Cannes" country="FR" url="https://ictg.example/2002/" status="found"/>
         <edition year="2003" ordinal="3" status="inferred" inferred="[&quot;ordinal&quot;]"/>
         <edition year="2004" ordinal="4" acronym="ICTG" title="Conference on Tide Gauges" start-date="2004-05-04" end-date="2004-05-06" city="Nice" country="FR" url="https://ictg.example/2004/" status="found"/>
         <edition year="2005" ordinal="5" acronym="ICTG" title="Conference on Tide Gauges" start-date="2005-05-04" end-date="2005-05-06" city="Nice" country="FR" online="true" url="https://ictg.example/2005/" status="found" inferred="[&quot;ordinal&quot;]"/>
         <edition year="2006" ordinal="6" acronym="ICTG" title="Conference on Tide Gauges" start-date="2006-05-04" end-date="2006-05-06" city="Nice" country="FR" url="https://ictg.example/2006/" status="found"/>
         <edition year="2007" ordinal="7" acronym="ICTG" title="Conference on Tide Gauges" start-date="2007-05-04" end-date="2007-05-06" city="Nice" country="FR" url="https://ictg.example/2007/" status="found"/>
         <edition year="2008" ordinal="80" acronym="ICTG" title="Conference on Tide Gauges" start-date="2008-05-04" end-date="2008-05-06" city="Nice" country="FR" url="https://ictg.example/2008/" status="found"/>
         <edition year="2009" ordinal="9" acronym="ICTG" title="Conference on Tide Gauges" start-date="2009-05-04" end-date="2009-05-06" city="Nice" country="FR" url="https://ictg.example/2009/" status="found"/>
         <edition year="2010" ordinal="10" acronym="ICTG" title="Conference on Tide Gauges" start-date="2010-05-04" end-date="2010-05-06" city="Nice" country="FR" url="https://ictg.example/2010/" status="found"/>
         <edition year="2013" city="Faro" country="PT" status="inferred"/>
      </history>
   </pub-venue>
   <pub-venue>
      <id>1</id>
      <idClass>101</idClass>
      <title>Tides</title>
      <pub-type>J</pub-type>
      <site source="venuecrawler">https://tides.example/</site>
      <issn source="venuecrawler">1234-5679</issn>
      <history source="venuecrawler" version="1">
         <home-page issns="[&quot;1234-5679&quot;]" url="https://tides.example/" status="found"/>
      </history>
   </pub-venue>
</publication-venues>
