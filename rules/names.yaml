# Well-known names. They settle a name's type, and let it open a sentence.
# Put your own under `known` in entities.yaml.

# Each item holds several names, parted by spaces.
given_names:
  - Aaron Abdul Abdullah Abigail Abraham Abu Ada Adam Adolf Adrian Agnes Ahmad Ahmed Aisha Akira Al Alan Albert Alberto
  - Alejandro Alessandro Alex Alexander Alexandra Alexandre Alexei Alfonso Alfred Ali Alice Alicia Alison Allan Allen
  - Amanda Amara Amelia Amina Amir Amit Amy Ana Anders Andre André Andrea Andreas Andrei Andrew Andy Angela Anil Anita Ann
  - Anna Anne Annie Anthony Antoine Anton Antonio Arif Arjun Arnold Arthur Ashley Audrey Ayesha Barack Barbara Barry
  - Beatrice Becky Ben Benjamin Bernard Beth Betty Bill Billy Bob Bobby Bonnie Boris Brad Brandon Brenda Brett Brian
  - Bruce Bruno Bryan Caleb Calvin Carl Carla Carlo Carlos Carmen Carol Caroline Carolyn Catherine Cathy Charles Charlie
  - Cheryl Chloe Chris Christina Christine Christoph Christopher Chuck Cindy Claire Clara Claude Claudia Colin Connie
  - Craig Cynthia Dale Dan Dana Daniel Danielle Danny Darren Dave David Debbie Deborah Debra Deepak Denis Denise Dennis
  - Derek Diana Diane Dick Diego Dmitri Dmitry Dominic Donald Donna Doris Dorothy Doug Douglas Duncan Dylan Ed Eddie Edgar
  - Edith Edmund Eduardo Edward Edwin Elaine Eleanor Elena Elisabeth Elizabeth Ella Ellen Emil Emily Emma Enrique Eric
  - Erica Erik Erin Ernest Ernst Esther Ethan Eugene Eva Evan Evelyn Farhana Fatima Federico Felix Ferdinand Fernando
  - Fiona Frances Francesco Francis Francisco François Frank Franz Fred Frederick Friedrich Fritz Gabriel Gary Gavin Geoff
  - Geoffrey Georg George Georges Gerald Gerard Gilbert Gina Giorgio Giovanni Giuseppe Glen Glenn Gloria Gordon Grace
  - Graham Greg Gregory Gustav Hannah Hans Harold Harriet Harry Harvey Hasan Hassan Heather Heinrich Helen Helena Henri
  - Henrik Henry Herbert Herman Hermann Hillary Hiroshi Holly Howard Hugh Hugo Hussein Ian Ibrahim Igor Imran Ines Ingrid
  - Irene Isaac Isabel Isabella Ivan Jack Jackie Jacob Jacqueline Jacques Jake Jamal James Jamie Jan Jane Janet Janice
  - Jared Jason Javier Jay Jean Jeff Jeffrey Jennifer Jenny Jens Jeremy Jerome Jerry Jesse Jessica Jesus Jill Jim Jimmy
  - Joan Joanna Joanne João Joe Joel Johan Johann Johannes John Johnny Jon Jonas Jonathan Jorge Jose José Josef Joseph
  - Josephine Josh Joshua Joyce Juan Judith Judy Jules Julia Julian Julie Julius Justin Kamal Karen Karim Karl Kate
  - Katherine Kathleen Kathryn Kathy Katie Kay Keith Kelly Ken Kenji Kenneth Kevin Khalid Kim Klaus Kurt Kwame Kyle Larry
  - Lars Laura Lauren Laurence Lawrence Leah Lee Leila Lena Leo Leon Leonard Leonardo Leopold Leslie Lewis Liam Lily Linda
  - Linus Lisa Liz Lloyd Lorenzo Lori Louis Louise Luca Lucas Lucy Ludwig Luigi Luis Luke Lydia Lynn Maggie Mahmoud
  - Malcolm Manuel Marc Marcel Marco Marcus Margaret Maria María Marie Marilyn Mario Marion Mark Markus Marta Martha
  - Martin Marvin Mary Matt Matthew Matthias Maurice Max Maya Md Megan Mehmet Mei Mel Melanie Melissa Michael Michel
  - Michelle Miguel Mike Mikhail Miriam Mohamed Mohammad Mohammed Molly Monica Muhammad Mustafa Nadia Nancy Naomi Natalia
  - Natalie Natasha Nathan Nathaniel Neil Nicholas Nick Nicolas Nicole Nigel Nikolai Nina Noah Nora Norman Olga Oliver
  - Olivia Omar Oscar Otto Owen Pablo Pamela Paolo Patricia Patrick Paul Paula Pavel Pedro Peggy Pete Peter Phil Philip
  - Philippe Phillip Pierre Pietro Priya Rachel Rafael Rahim Rahul Raj Rajesh Ralph Ramon Randy Ravi Ray Raymond Rebecca
  - René Ricardo Richard Rick Rita Rob Robert Roberto Robin Rodney Roger Roland Ron Ronald Rosa Ross Roy Rudolf Russell
  - Ruth Ryan Sally Sam Samantha Samir Samuel Sandra Sanjay Sara Sarah Scott Sean Sebastian Sergei Sergey Sergio Seth
  - Shane Shannon Sharon Shawn Sheila Shirley Sidney Simon Sofia Sonia Sophia Sophie Stacy Stan Stanley Stefan Stella
  - Stephanie Stephen Steve Steven Stuart Sue Sunil Susan Suzanne Sven Sylvia Takashi Tanya Tara Tariq Ted Teresa Terry
  - Theodore Theresa Thomas Tim Timothy Tina Tobias Todd Tom Tomas Tommy Tony Tracy Travis Trevor Tyler Valerie Vanessa
  - Vera Veronica Victor Vijay Viktor Vince Vincent Vladimir Walter Warren Wayne Wei Wendy Werner Wilhelm William Willie
  - Winston Wolfgang Xavier Yuki Yuri Yusuf Zachary Zoe

# In the lists below, names are parted by commas.
regions:
  - Africa, Antarctica, Arctic, Asia, Atlantic, Balkans, Baltic, Caribbean, Central America, Europe, Latin America,
    Mediterranean, Middle East, North America, Oceania, Pacific, Scandinavia, Siberia, South America, South Asia, Sahara,
    Alps, Andes, Himalayas, Nile, Danube, Rhine, Thames, Ganges, Bengal, Persia, Prussia, Soviet Union, Yugoslavia
  - Afghanistan, Albania, Algeria, America, Angola, Argentina, Armenia, Australia, Austria, Azerbaijan, Bahamas, Bahrain,
    Bangladesh, Barbados, Belarus, Belgium, Belize, Benin, Bermuda, Bhutan, Bolivia, Bosnia, Botswana, Brazil, Britain,
    Brunei, Bulgaria, Burkina Faso, Burma, Burundi, Cambodia, Cameroon, Canada, Chile, China, Colombia, Congo, Costa Rica,
    Croatia, Cuba, Cyprus, Czech Republic, Czechoslovakia, Denmark, Dominican Republic, Ecuador, Egypt, El Salvador,
    England, Eritrea, Estonia, Ethiopia, Fiji, Finland, France, Gabon, Gambia, Georgia, Germany, Ghana, Great Britain,
    Greece, Greenland, Guatemala, Guinea, Guyana, Haiti, Holland, Honduras, Hong Kong, Hungary, Iceland, India, Indonesia,
    Iran, Iraq, Ireland, Israel, Italy, Ivory Coast, Jamaica, Japan, Jordan, Kazakhstan, Kenya, Korea, Kosovo, Kuwait,
    Kyrgyzstan, Laos, Latvia, Lebanon, Liberia, Libya, Lithuania, Luxembourg, Macau, Macedonia, Madagascar, Malawi,
    Malaysia, Maldives, Mali, Malta, Mauritius, Mexico, Moldova, Monaco, Mongolia, Montenegro, Morocco, Mozambique,
    Myanmar, Namibia, Nepal, Netherlands, New Zealand, Nicaragua, Niger, Nigeria, North Korea, Northern Ireland, Norway,
    Oman, Pakistan, Palestine, Panama, Papua New Guinea, Paraguay, Peru, Philippines, Poland, Portugal, Puerto Rico, Qatar,
    Romania, Russia, Rwanda, Saudi Arabia, Scotland, Senegal, Serbia, Sierra Leone, Singapore, Slovakia, Slovenia, Somalia,
    South Africa, South Korea, Spain, Sri Lanka, Sudan, Sweden, Switzerland, Syria, Taiwan, Tajikistan, Tanzania, Thailand,
    Tibet, Togo, Trinidad, Tunisia, Turkey, Turkmenistan, Uganda, Ukraine, United Arab Emirates, United Kingdom,
    United States, Uruguay, Uzbekistan, Venezuela, Vietnam, Wales, Yemen, Zambia, Zimbabwe
  - Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois,
    Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri,
    Montana, Nebraska, Nevada, New England, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota,
    Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont,
    Virginia, Washington, West Virginia, Wisconsin, Wyoming, Alberta, British Columbia, Manitoba, Nova Scotia, Ontario,
    Quebec, New South Wales, Queensland, Tasmania, Bavaria, Saxony, Catalonia, Normandy, Sicily, Tuscany, Cornwall, Essex,
    Kent, Yorkshire, Gujarat, Kashmir, Kerala, Maharashtra, Punjab, Tamil Nadu, West Bengal, Gaza
cities:
  - Abu Dhabi, Accra, Adelaide, Amsterdam, Ankara, Athens, Atlanta, Auckland, Austin, Baghdad, Baltimore, Bangalore,
    Bangkok, Barcelona, Beijing, Beirut, Belfast, Belgrade, Berlin, Birmingham, Bogotá, Bombay, Boston, Brisbane, Bristol,
    Brooklyn, Brussels, Bucharest, Budapest, Buenos Aires, Cairo, Calcutta, Calgary, Cambridge, Cape Town, Cardiff, Chennai,
    Chicago, Chittagong, Cincinnati, Cleveland, Cologne, Colombo, Copenhagen, Dallas, Damascus, Delhi, Denver, Detroit, Dhaka,
    Dubai, Dublin, Edinburgh, Florence, Frankfurt, Geneva, Glasgow, Hamburg, Hanoi, Havana, Helsinki, Hollywood, Houston,
    Islamabad, Istanbul, Jakarta, Jerusalem, Johannesburg, Kabul, Karachi, Kathmandu, Khulna, Kiev, Kolkata, Kuala Lumpur,
    Kyiv, Kyoto, Lagos, Lahore, Las Vegas, Leeds, Lima, Lisbon, Liverpool, London, Los Angeles, Lyon, Madrid, Manchester,
    Manhattan, Manila, Melbourne, Memphis, Mexico City, Miami, Milan, Minneapolis, Montreal, Moscow, Mumbai, Munich, Nairobi,
    Naples, Nashville, New Delhi, New Orleans, New York City, Orlando, Osaka, Oslo, Ottawa, Oxford, Paris, Perth,
    Philadelphia, Phoenix, Pittsburgh, Portland, Prague, Rajshahi, Rio de Janeiro, Riyadh, Rome, Rotterdam, San Antonio,
    San Diego, San Francisco, San Jose, Santiago, São Paulo, Seattle, Seoul, Shanghai, Shenzhen, St. Louis, St. Petersburg,
    Stockholm, Sydney, Sylhet, Taipei, Tehran, Tel Aviv, Tokyo, Toronto, Vancouver, Venice, Vienna, Warsaw, Wellington, Zurich

organizations:
  - Adobe, Airbnb, Airbus, Alibaba, Amazon, AMD, AT&T, BBC, Bloomberg, BMW, Boeing, Broadcom, CBS, CIA, Cisco, CNN,
    Coca-Cola, Congress, Dell, Deloitte, Disney, eBay, ESPN, Facebook, FBI, FedEx, FIFA, Fujitsu, GitHub, Goldman Sachs,
    Google, Harvard, Hewlett-Packard, Hitachi, Honda, HP, HSBC, Huawei, IBM, IEEE, IKEA, IMF, Instagram, Intel, IRS, KPMG,
    Lenovo, LinkedIn, McDonald's, Microsoft, MIT, Motorola, MTV, NASA, Nasdaq, NATO, NBA, NBC, Nestlé, Netflix, NFL, Nike,
    Nintendo, Nokia, Nvidia, OECD, OPEC, Oracle, Panasonic, PayPal, Pentagon, Pfizer, Philips, Qualcomm, Red Cross, Red Hat,
    Reuters, Samsung, Senate, Siemens, Sony, Spotify, Stanford, Starbucks, Tesla, Toshiba, Toyota, Twitter, Uber, UNESCO,
    UNICEF, Volkswagen, Walmart, White House, Wikipedia, World Bank, Yahoo, Yale, YouTube
  # Firms that bear a person's name.
  - Morgan Stanley, Merrill Lynch, Charles Schwab, Edward Jones, Raymond James, Wells Fargo, Dow Jones, Fannie Mae, Freddie Mac,
    Grant Thornton, Eli Lilly, Philip Morris, John Deere, Lockheed Martin, Northrop Grumman, Marks & Spencer, Aston Martin

# Organizations too, but only where the text shows them to be names, since some are everyday words as well.
companies:
  - Anthropic, OpenAI, Mistral, Cohere, Hugging Face, Stripe, Adyen, Paddle, Plaid, Shopify, Twilio, SendGrid
  - Cloudflare, Fastly, Akamai, Hetzner, DigitalOcean, Linode, OVH, Atlassian, JetBrains, HashiCorp, Okta
  - Auth0, PagerDuty, HubSpot, Salesforce, Zendesk, Intercom, Mailchimp, Dropbox, Canonical, Mozilla

# Peoples, languages and faiths: names, but never a person, a surname or the subject of a theme.
peoples:
  - Afghan African Albanian Algerian American Anglican Arab Arabic Argentine Armenian Asian Australian Austrian Bangla
  - Bangladeshi Baptist Belgian Bengali Brazilian British Buddhist Bulgarian Byzantine Canadian Catholic Celtic Chilean
  - Chinese Christian Colombian Croatian Cuban Czech Danish Democrat Democratic Dutch Egyptian English Estonian Ethiopian
  - European Filipino Finnish French German Greek Hebrew Hindi Hindu Hispanic Hungarian Icelandic Indian Indonesian Iranian
  - Iraqi Irish Islamic Israeli Italian Jamaican Japanese Jew Jewish Kenyan Korean Kurdish Latin Latino Lebanese Lithuanian
  - Malaysian Methodist Mexican Mongol Moroccan Muslim Nazi Nepali Nigerian Norwegian Ottoman Pakistani Palestinian Persian
  - Peruvian Polish Portuguese Protestant Prussian Republican Roman Romanian Russian Saudi Scottish Serbian Shiite Slovak
  - Soviet Spanish Sunni Swedish Swiss Syrian Taiwanese Tamil Telugu Thai Turkish Ukrainian Urdu Venezuelan Victorian
  - Vietnamese Welsh

# Other spellings of one name, wherever they stand.
same:
  United States: [US, U.S., USA, U.S.A., United States of America]
  United Kingdom: [UK, U.K.]
  United Nations: [UN, U.N.]
  European Union: [EU]
  United Arab Emirates: [UAE]
  Soviet Union: [USSR]
  New York City: [NYC]
