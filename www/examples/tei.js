const edition = await new CETEI({ ignoreFragmentId: true }).getHTML5("gita.xml");
document.querySelector("#edition").append(edition);
