# Bengali words in search. Each list item holds several words, parted by spaces.

# Letters that sound alike, and that writers exchange freely (সরকারী and সরকারি).
same_sound: {ী: ি, ূ: ু, ঈ: ই, ঊ: উ, ণ: ন, ঁ: ""}

# Endings come off a piece at a time while two letters remain. Spelling cannot tell সংসদ-ের from ছাত্র-দের, or
# সড়ক-ে from ভারত-কে, so দ and ক are pieces too: every form of a word then ends at the same key.
endings:
  anywhere:
    - ে ক দ রা ই ও ্                         # cases, the plural and the particles
    - টি টা গুলো গুলি গুলা সমূহ খানা খানি    # classifiers
    - েন েছ েছিল েছিলো                       # the verb in the third person
  after_vowel:
    - র য় ত

# Words of one letter, which the rule above would leave with their endings.
short_words: {মা: মায়ের মাকে মার মায়েরা, চা: চায়ের, পা: পায়ের পায়ে, গাঁ: গাঁয়ের গাঁয়ে}

stop_words:
  # Questions
  - কি কী কে কারা কার কাদের কাকে কোন কোন্ কোনটি কোনটা কোনগুলো কোথায় কোথা কোথাকার কবে কখন কেন কেমন
  - কিভাবে কীভাবে কিসের কীসের কিসে কীসে কত কতো কতটি কতটা কতগুলো কতগুলি কতজন কতটুকু কয়টি কয়টা কয়জন কয়
  # Pronouns and pointers
  - আমি আমার আমাকে আমরা আমাদের তুমি তোমার তোমাকে তোমরা তোমাদের আপনি আপনার আপনাকে আপনারা আপনাদের
  - সে তার তাকে তারা তাদের তিনি তাঁর তাঁকে তাঁরা তাঁদের তা তাহা তাহার ইহা ইহার উহা উহার
  - এ এই এটি এটা এর এরা এদের এতে একে এসব এগুলো ও ওই ঐ ওর ওরা সেই সেটি সেটা সেসব উক্ত
  - যে যা যার যারা যাদের যাকে যিনি যাঁর যাহা যেটি যেখানে সেখানে এখানে যখন তখন এখন যেমন তেমন এমন
  - একটি একটা একজন কোনো কোনও কিছু কেউ সব সকল
  # Conjunctions, particles and postpositions
  - এবং আর বা অথবা কিংবা কিন্তু তবে যদি যদিও তাই তো না নয় নি নেই নাই আরও আরো খুব শুধু যেন
  - থেকে হতে হইতে জন্য দিয়ে দ্বারা সঙ্গে সাথে মধ্যে কাছে প্রতি পর্যন্ত হিসেবে হিসাবে কর্তৃক নিয়ে মতো
  # Being and doing
  - হয় হন হল হলো হলেন হবে হবেন হয়ে হয়েছে হয়েছেন হয়েছিল হয়েছিলো হয়েছিলেন হচ্ছে হলে হওয়া হওয়ার
  - ছিল ছিলো ছিলেন আছে আছেন রয়েছে থাকে থাকেন যায়
  - করা করে করেন করতে করার করবে করছে করেছে করেছেন করেছিল করেছিলো করেছিলেন
  - করব করবো করবেন করি করছি করছেন করেছি করুন করলে করল করলেন হয়নি হতো পারে পারেন পারি যাবে গেছে গেল
  # Asking
  - বলুন বলো জানান বলতে বলে বলা কাহাকে কাহার কিরূপ কিনা নাকি
