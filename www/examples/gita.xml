<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Bhagavadgītā 2.1–4</title></titleStmt>
      <publicationStmt><p>An example for anvaya.</p></publicationStmt>
      <sourceDesc><p>The received text. Its markup is for illustration, and reports no manuscript.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="sa-Deva">
    <body>
      <sp>
        <speaker><persName>सञ्जय</persName> उवाच ।</speaker>
        <lg n="1">
          <l>तं तथा कृपयाविष्टमश्रुपूर्णाकुलेक्षणम् ।</l>
          <l>विषीदन्तमिदं वाक्यमुवाच <persName>मधुसूदनः</persName> ॥<note xml:lang="en">Madhusūdana, the
            slayer of Madhu, is Kṛṣṇa.</note></l>
        </lg>
      </sp>
      <sp>
        <speaker>श्रीभगवानुवाच ।</speaker>
        <lg n="2">
          <l>कुतस्त्वा कश्मलमिदं विषमे समु<lb break="no"/>पस्थितम् ।</l>
          <l>अनार्यजुष्टमस्वर्ग्यमकीर्तिकरमर्जुन ॥</l>
        </lg>
        <lg n="3">
          <l>क्लैब्यं मा स्म गमः <persName>पार्थ</persName> नैतत्त्वय्युपपद्यते ।</l>
          <l>क्षुद्रं <choice><sic>हृदयदौर्वल्यं</sic><corr>हृदयदौर्बल्यं</corr></choice>
            त्यक्त्वोत्तिष्ठ परन्तप ॥</l>
        </lg>
      </sp>
      <sp>
        <speaker><persName>अर्जुन</persName> उवाच ।</speaker>
        <lg n="4">
          <l>कथं भीष्ममहं सङ्ख्ये <persName>द्रोणं</persName> <supplied>च</supplied> मधुसूदन ।</l>
          <l>इषुभिः प्रतियोत्स्यामि पूजार्हावरिसूदन ॥</l>
        </lg>
      </sp>
    </body>
  </text>
</TEI>
