# From this folder: memorise digest --project redacted
sources: [../../corpus]
exclude: ["drafts/", "*.bak"]
rules:
  ocr: {languages: eng}
stages:
  - function: redact:redact
    options: {mask: "[redacted]"}
