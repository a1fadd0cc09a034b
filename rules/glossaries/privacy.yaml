# Privacy and data protection. The lists are written as in vocabulary.yaml.

# A document is of this field if these are common among its words.
marks: [privacy personal cookies collect consent disclose]

same:
  - pii, personally identifiable information, personal information, personal data
  - gdpr, general data protection regulation
  - ccpa, california consumer privacy act
  - dpo, data protection officer
  - dpia, data protection impact assessment
  - dsar, subject access request
  - dnt, do not track
  - data, information

similar:
  - share, disclose, transfer
  - sell, rent, trade
  - keep, retain, store, retention
  - delete, erase, remove, deactivate
  - correct, rectify, update, edit
  - secure, security, protect, safeguard
  - encrypt, ssl, tls
  - child, minor, under the age
  - location, geolocation, gps
  - anonymous, aggregate, de-identified, pseudonymous
  - consent, permission
  - tracker, tracking > cookie, beacon, pixel
  - breach, leak > unauthorized access
  - financial, payment > credit card, billing
  - abroad, overseas, international > other countries, outside
  - government, police, authorities > law enforcement, subpoena, court order
  - website, site, web site
  - user, visitor, customer

related: []
