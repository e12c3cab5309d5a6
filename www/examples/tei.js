const edition = await new CETEI({ ignoreFragmentId: true }).getHTML5("gita.xml");
document.querySelector("main").append(edition);
