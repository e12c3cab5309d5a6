/** Passages of the Mahābhārata to start with. */
export const EXAMPLES: readonly { name: string; text: string }[] = [
  {
    name: "The dicing",
    text: `draupady uvāca |
gaccha tvaṃ kitavaṃ gatvā sabhāyāṃ pṛccha sūtaja |
kiṃ nu pūrvaṃ parājaiṣīr ātmānaṃ māṃ nu bhārata |
etaj jñātvā tvam āgaccha tato māṃ naya sūtaja ||
vaiśaṃpāyana uvāca |
sabhāṃ gatvā sa covāca draupadyās tad vacas tadā |
kasyeśo naḥ parājaiṣīr iti tvām āha draupadī ||`,
  },
  {
    name: "Nala",
    text: `bṛhadaśva uvāca |
āsīd rājā nalo nāma vīrasenasuto balī |
upapanno guṇair iṣṭai rūpavān aśvakovidaḥ || 1 ||
atiṣṭhan manujendrāṇāṃ mūrdhni devapatir yathā |
upary upari sarveṣām āditya iva tejasā || 2 ||`,
  },
  {
    name: "Sāvitrī",
    text: `sāvitry uvāca |
sakṛd aṃśo nipatati sakṛt kanyā pradīyate |
sakṛd āha dadānīti trīṇy etāni sakṛt sakṛt || 25 ||
dīrghāyur atha vālpāyuḥ saguṇo nirguṇo 'pi vā |
sakṛd vṛto mayā bhartā na dvitīyaṃ vṛṇomy aham || 26 ||`,
  },
  {
    name: "The Gītā, in Devanagari",
    text: `धृतराष्ट्र उवाच ।
धर्मक्षेत्रे कुरुक्षेत्रे समवेता युयुत्सवः ।
मामकाः पाण्डवाश्चैव किमकुर्वत संजय ॥ १ ॥
संजय उवाच ।
दृष्ट्वा तु पाण्डवानीकं व्यूढं दुर्योधनस्तदा ।
आचार्यमुपसंगम्य राजा वचनमब्रवीत् ॥ २ ॥`,
  },
];
