--- AES-GCM-SIV.
return require("templates.aead.family")({ siv = true })
