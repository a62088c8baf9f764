<publication-venues>
   <pub-venue>
      <id>0</id>
      <idClass>wbg-2a9c3b</idClass>
      <acronym>WBG</acronym>
      <title>Workshop on Blue Graphs</title>
      <pub-type>W</pub-type>
      <history source="venuecrawler" version="1">
         <name-in-use acronym="WBG" title="Workshop on Blue Graphs" first="2009" last="2011"/>
         <edition year="2009" ordinal="10" acronym="WBG" title="Workshop on Blue Graphs" start-date="2009-05-04" end-date="2009-05-06" city="Oslo" country="NO" url="http://wbg.example/2009/" status="found"/>
         <edition year="2010" ordinal="11" acronym="WBG" title="Workshop on Blue Graphs" start-date="2010-05-04" end-date="2010-05-06" city="Oslo" country="NO" url="http://wbg.example/2010/" status="found"/>
         <edition year="2011" ordinal="12" acronym="WBG" title="Workshop on Blue Graphs" start-date="2011-05-04" end-date="2011-05-06" city="Oslo" country="NO" url="http://wbg.example/2011/" status="found"/>
      </history>
   </pub-venue>
</publication-venues>
