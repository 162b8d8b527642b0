--- AES-GCM.
return require("templates.aead.family")({ siv = false })
