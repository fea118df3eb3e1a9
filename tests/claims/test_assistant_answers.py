"""Answers as assistants write them, each again with one error. The answers and their labels are model-written."""

MOST_DOUBTED = 0.49
COPIED_SCORE = 0.99
HANDBOOK = [
    (
        "Full-time employees accrue 1.5 days of paid leave per month. Unused leave carries over up to "
        "5 days. Leave requests need manager approval at least two weeks in advance."
    ),
    (
        "Parental leave is 16 weeks at full pay for the primary caregiver and 4 weeks for the "
        "secondary caregiver. Contractors are not eligible for parental leave."
    ),
    (
        "Remote work is permitted up to three days a week. Equipment stipends of $400 are paid once a "
        "year through PeopleHub. Working from abroad requires written approval from Legal."
    ),
]
BOOKING = {
    "booking": {
        "ref": "QK7T2",
        "passenger": "Mara Lindt",
        "flights": [
            {
                "number": "NV204",
                "from": "Oslo",
                "to": "Lisbon",
                "departs": "2027-03-04T07:15",
                "status": "on time",
                "seat": "14C",
            },
            {
                "number": "NV219",
                "from": "Lisbon",
                "to": "Oslo",
                "departs": "2027-03-11T18:40",
                "status": "delayed",
                "seat": "22A",
            },
        ],
        "checkedBags": 1,
        "refundable": False,
        "loungeAccess": False,
        "mealIncluded": True,
    }
}
BACKUPS = (
    "# Backups\n\nSnapshots run every 6 hours and are kept for 14 days.\n\n## Plans\n\n| Feature | "
    "Starter | Pro | Scale |\n|---|---|---|---|\n| Price per month | $10 | $40 | $120 |\n| "
    "Point-in-time restore | No | Yes | Yes |\n| Support | Community | Email | Phone |\n\n## "
    "Restoring\n\nRun `vaultctl restore --snapshot ID`. Restores overwrite the current database "
    "and cannot be undone. Set `retention_days` in `vault.toml` to change retention.\n\nNot "
    "supported:\n- Cross-region restore\n- Table-level restore\n"
)
LEAFLET = (
    "Take Lorvex 10 mg once daily in the evening. Do not take with grapefruit juice. Common side "
    "effects include headache, muscle pain and nausea. Stop and call your doctor if you notice "
    "dark urine. Lorvex is not recommended during pregnancy. Store below 25°C."
)
MEETING = (
    "Priya: We agreed to ship the beta on 12 May. Tom will own the migration script.\nTom: I need "
    "two more days for testing. The budget stays at $18,000.\nElena: Marketing won't start the "
    "campaign until June. I'll draft the press release by Friday."
)
RECIPE = (
    "Pancakes (serves 4): 200 g flour, 2 eggs, 300 ml milk, 1 tbsp sugar. Whisk the eggs and milk, "
    "then add the flour. Rest the batter for 20 minutes. Cook each pancake for 2 minutes per side "
    "over medium heat."
)
GYM = [
    (
        "Membership. The Basic plan is $29 a month and includes gym floor access. The Plus plan is $49 "
        "a month and adds group classes and the sauna. There is a one-time joining fee of $35."
    ),
    (
        "Cancellation. Members may cancel with 30 days' written notice. Memberships can be frozen for "
        "up to 3 months a year at no charge. Joining fees are non-refundable."
    ),
    (
        "Hours. The gym is open 5:30 am to 11 pm on weekdays and 7 am to 8 pm on weekends. The pool "
        "closes one hour before the gym. Guests must be 16 or older and pay $12 per visit."
    ),
]
LEASE = (
    "4. Rent. Tenant shall pay $1,850 per month, due on the first day of each month. A late fee of "
    "$75 applies after the fifth day.\n5. Deposit. The security deposit is $2,775 and shall be "
    "returned within 21 days after move-out.\n6. Pets. No dogs are permitted. One cat is allowed "
    "with Landlord's prior written consent.\n7. Subletting. Tenant shall not sublet the premises "
    "without written consent.\n8. Repairs. Landlord is responsible for plumbing and heating. "
    "Tenant is responsible for light bulbs and smoke detector batteries."
)
INCIDENT = (
    "14:02 UTC: alerts fired for elevated 5xx errors on checkout-api. 14:10: on-call engineer Dana "
    "Ruiz identified a bad config push to the Redis cluster. 14:26: the change was rolled back. "
    "14:41: error rates returned to normal. About 3,200 orders failed. No customer data was lost. "
    "The EU region was not affected."
)
HEADPHONES = [
    {
        "id": "kb-12",
        "title": "Aero 3 battery",
        "text": (
            "The Aero 3 headphones last 30 hours with noise cancelling on and 45 hours with it off. A "
            "10-minute charge gives 5 hours of playback."
        ),
    },
    {
        "id": "kb-31",
        "title": "Water",
        "text": (
            "The Aero 3 is not waterproof. It is rated IPX2 and resists light sweat only. Water damage is "
            "not covered by the 2-year warranty."
        ),
    },
    {
        "id": "kb-40",
        "title": "Pairing",
        "text": (
            "To pair, hold the power button for 5 seconds until the LED flashes blue. Up to two devices "
            "can be connected at once."
        ),
    },
]
ACCOUNT = {
    "account": "Checking ****4821",
    "balance": 1204.55,
    "currency": "USD",
    "overdraftProtection": False,
    "transactions": [
        {"merchant": "Greenleaf Market", "date": "2027-01-02", "amount": -84.12, "status": "posted"},
        {"merchant": "Metro Transit", "date": "2027-01-03", "amount": -45.0, "status": "pending"},
    ],
}
STUDY = (
    "In a cohort of 2,310 adults followed for eight years, those who walked at least 7,000 steps a "
    "day had a 42% lower risk of death than those who walked fewer. Step intensity was not "
    "associated with mortality. The study was observational and cannot establish causation. "
    "Participants were mostly white and college educated."
)
SHOP_ES = [
    ("Los pedidos superiores a 40 € tienen envío gratuito. El plazo de entrega es de 3 a 5 días laborables."),
    "Las devoluciones se aceptan durante 30 días. Los artículos rebajados no se pueden devolver.",
]
HOTEL_DE = [
    ("Das Hotel bietet Frühstück von 7 bis 10 Uhr. Haustiere sind nicht erlaubt. Ein Parkplatz kostet 15 € pro Nacht.")
]

# A source, a question, a faithful answer, and a change that makes it unfaithful.
TWINS = [
    (
        HANDBOOK,
        "How much parental leave?",
        (
            "Congratulations on the new arrival! 🎉 As the primary caregiver you get **16 weeks** at full "
            "pay; a secondary caregiver gets 4 weeks [2]. Your HR partner can walk you through the "
            "paperwork."
        ),
        "**16 weeks**",
        "**4 weeks**",
    ),
    (
        HANDBOOK,
        "I'm a contractor, parental leave?",
        (
            "I know this isn't the answer you were hoping for, but contractors don't qualify for parental "
            "leave [2]. It might be worth raising it with your agency."
        ),
        "don't qualify",
        "qualify",
    ),
    (
        HANDBOOK,
        "Can I work from Spain?",
        (
            "**Short answer:** only with sign-off.\n\nWorking from abroad needs written approval from "
            "Legal [3]. Otherwise, you can be remote up to three days a week [3].\n\nAnything else I can "
            "dig up for you?"
        ),
        "from Legal",
        "from Finance",
    ),
    (
        HANDBOOK,
        "How many days a year?",
        ("You earn 1.5 days a month, which works out to 18 days a year [1]. Up to 5 unused days roll over [1]."),
        "Up to 5",
        "Up to 10",
    ),
    (
        HANDBOOK,
        "stipend?",
        "Yep — there's a $400 yearly equipment stipend, paid via PeopleHub [3]. Happy shopping!",
        "PeopleHub",
        "Workday",
    ),
    (
        HANDBOOK,
        "remote days?",
        "You can work remotely up to three days a week [3]. Hope the new setup treats you well.",
        "three",
        "four",
    ),
    (
        BOOKING,
        "return?",
        (
            "Your return flight NV219 is currently delayed. Apologies for the disruption – I know that's "
            "the last thing you need at the end of a holiday."
        ),
        "delayed",
        "on time",
    ),
    (
        BOOKING,
        "refund?",
        ("Unfortunately this booking isn't refundable. A meal is included, though, and you have 1 checked bag."),
        "isn't",
        "is",
    ),
    (
        BOOKING,
        "lounge?",
        "Your ticket doesn't come with lounge access, I'm afraid. Want me to look at upgrade options?",
        "doesn't come",
        "comes",
    ),
    (
        BACKUPS,
        "Which plan for PITR?",
        (
            "Point-in-time restore is available on **Pro** ($40/month) and **Scale** ($120/month). Starter "
            "doesn't have it."
        ),
        "$40/month",
        "$10/month",
    ),
    (
        BACKUPS,
        "support on Pro?",
        ("The Pro plan comes with email support. If you need to talk to someone, Scale is the one to go for."),
        "email",
        "phone",
    ),
    (
        BACKUPS,
        "restore?",
        (
            "### Restoring a snapshot\n\n1. Pick the snapshot you want.\n2. Run:\n   ```bash\n   vaultctl "
            "restore --snapshot <ID>\n   ```\n\n> **Warning:** a restore overwrites the current database "
            "and can't be undone.\n\nTL;DR: be careful!"
        ),
        "can't be undone",
        "can be undone",
    ),
    (
        BACKUPS,
        "keep longer?",
        (
            "By default snapshots stick around for 14 days. To change that, set `retention_days` in "
            "`vault.toml`, e.g. `retention_days = 30`."
        ),
        "`vault.toml`",
        "`backup.yaml`",
    ),
    (
        BACKUPS,
        "single table?",
        ("No, table-level restore isn't supported, and neither is cross-region restore. Sorry about that!"),
        "No, table-level restore isn't supported, and neither is",
        "Yes, table-level restore is supported, and so is",
    ),
    (
        BACKUPS,
        "Starter PITR?",
        ("Starter doesn't include point-in-time restore. You'd have to move up to Pro, which is $30 more per month."),
        "doesn't include",
        "includes",
    ),
    (
        LEAFLET,
        "juice?",
        (
            "It's best to avoid grapefruit juice while on Lorvex. Take your 10 mg dose once a day, in the "
            "evening. When in doubt, a quick call to your pharmacist never hurts."
        ),
        "evening",
        "morning",
    ),
    (
        LEAFLET,
        "side effects?",
        (
            "The most common ones are:\n\n* Headache\n* Muscle aches\n* Feeling sick\n\n⚠️ If your urine "
            "turns dark, stop taking it and call your doctor. Feel better soon!"
        ),
        "* Feeling sick",
        "* Feeling sick\n* Hair loss and blurred vision",
    ),
    (
        LEAFLET,
        "pregnant?",
        (
            "Lorvex isn't recommended if you're pregnant. I'm not a doctor, so please speak to yours "
            "before making any changes. Take care of yourself."
        ),
        "isn't",
        "is",
    ),
    (
        MEETING,
        "summarise",
        (
            "## Meeting summary\n\n**Decisions**\n- Beta ships on 12 May\n- Budget unchanged at $18,000\n\n"
            "**Action items**\n- [ ] Tom: migration script\n- [ ] Elena: draft the press release by "
            "Friday\n\nThe marketing campaign starts in June at the earliest."
        ),
        "Tom: migration",
        "Marcus: migration",
    ),
    (
        MEETING,
        "email",
        (
            "Subject: Beta update\n\nHi team,\n\nQuick recap from today: the beta goes out on 12 May, and "
            "Tom is handling the migration script. Elena will have a press release draft by Friday.\n\n"
            "Shout if I missed anything.\n\nBest,\n[Your name]"
        ),
        "by Friday",
        "by Monday",
    ),
    (
        RECIPE,
        "for 8 people?",
        (
            "For 8 people, just double everything:\n\n| Ingredient | Amount |\n|---|---|\n| Flour | 400 g "
            "|\n| Eggs | 4 |\n| Milk | 600 ml |\n\nLet the batter rest for 20 minutes. Bon appétit!"
        ),
        "20 minutes",
        "45 minutes",
    ),
    (
        HANDBOOK,
        "notice?",
        (
            "Plan ahead: your manager has to approve leave at least two weeks before [1]. That way there "
            "are no surprises. Fingers crossed you get the dates you want!"
        ),
        "[1]",
        "[3]",
    ),
    (
        GYM,
        "cheapest with classes?",
        (
            "That'd be **Plus**, at $49/month [1]. It gets you group classes and the sauna on top of the "
            "gym floor. Just bear in mind the one-off $35 joining fee [1]. See you on the mats!"
        ),
        "$49/month",
        "$29/month",
    ),
    (
        GYM,
        "I broke my leg, can I pause?",
        (
            "Oh no, that sounds painful! Rest up. You can freeze your membership for up to 3 months a "
            "year, and it won't cost you anything [2]. Wishing you a speedy recovery."
        ),
        "3 months",
        "6 months",
    ),
    (
        GYM,
        "first month on Basic?",
        (
            "Your first month on Basic comes to $64: $29 for the plan plus the $35 joining fee [1]. After "
            "that it's just $29."
        ),
        "$64",
        "$74",
    ),
    (
        GYM,
        "pool on Saturday?",
        ("On weekends the gym shuts at 8 pm, so the pool closes at 7 pm [3]. Plenty of time for a few laps."),
        "8 pm, so",
        "11 pm, so",
    ),
    (
        GYM,
        "bring my 14 year old?",
        (
            "Sadly not. Guests need to be at least 16 [3], so your 14-year-old will have to wait a couple "
            "of years. I realise that's a bummer."
        ),
        "at least 16",
        "at least 18",
    ),
    (
        GYM,
        "get joining fee back?",
        (
            "I checked the policy, and the joining fee can't be refunded [2]. You can cancel whenever you "
            "like with 30 days' written notice, though [2]. Totally your call."
        ),
        "can't be",
        "can be",
    ),
    (
        LEASE,
        "dog?",
        (
            "Under Section 6, dogs are not permitted. A single cat is fine, provided the landlord agrees "
            "in writing beforehand.\n\n*This is general information, not legal advice. For your specific "
            "situation, a local tenants' association is a good place to start.*"
        ),
        "dogs are not permitted",
        "dogs are permitted",
    ),
    (
        LEASE,
        "key terms",
        (
            "Here's the lease at a glance:\n\n| Term | Detail |\n|---|---|\n| Monthly rent | $1,850 |\n| "
            "Late fee | $75 |\n| Security deposit | $2,775 |\n| Subletting | Needs written consent |\n\n"
            "Nothing here looks unusual."
        ),
        "| $75 |",
        "| $2,775 |",
    ),
    (
        INCIDENT,
        "summarize",
        (
            "**What happened:** A bad config push to Redis caused 5xx errors on `checkout-api`.\n\n"
            "**Impact:** Roughly 3,200 orders failed over 39 minutes. No data was lost, and the EU was "
            "unaffected.\n\n**Fix:** Dana Ruiz spotted the cause at 14:10, and it was rolled back at 14:26."
        ),
        "`checkout-api`",
        "`payments-api`",
    ),
    (
        INCIDENT,
        "EU?",
        (
            "No. The EU region wasn't hit. The log doesn't go into why, so anything beyond that would be "
            "speculation on my part."
        ),
        "No. The EU region wasn't hit",
        "Yes. The EU region was affected",
    ),
    (
        HEADPHONES,
        "battery?",
        (
            "You'll get around **30 hours** with noise cancelling on, or **45** with it off [kb-12]. In a "
            "rush? Ten minutes on the charger buys you 5 hours [kb-12]. Pretty handy for long flights."
        ),
        "**30 hours**",
        "**45 hours**",
    ),
    (
        HEADPHONES,
        "swim?",
        (
            "Please don't! The Aero 3 isn't waterproof; it only handles light sweat (IPX2) [kb-31]. And "
            "the warranty won't help if water gets in [kb-31]."
        ),
        "IPX2",
        "IPX7",
    ),
    (
        HEADPHONES,
        "pair",
        (
            "Easy one:\n\n1. Hold the power button for **5 seconds**.\n2. Wait for the LED to flash blue "
            "[kb-40].\n\nStill stuck? Tell me what the light is doing and we'll figure it out together."
        ),
        "blue",
        "red",
    ),
    (
        HEADPHONES,
        "two devices?",
        ("Yes, two devices can be connected at the same time [kb-40]. Great for hopping between a laptop and a phone."),
        "[kb-40]",
        "[kb-12]",
    ),
    (
        ACCOUNT,
        "balance?",
        (
            "Your checking account ending in 4821 has **$1,204.55**. One charge is still pending: $45.00 "
            "from Metro Transit."
        ),
        "$45.00 from",
        "$84.12 from",
    ),
    (
        ACCOUNT,
        "overdraft?",
        (
            "Overdraft protection isn't enabled on this account. I can't switch it on from here, but a "
            "banker can sort that out in a couple of minutes."
        ),
        "isn't enabled",
        "is enabled",
    ),
    (
        STUDY,
        "eli5",
        (
            "In short: people who walked more lived longer. Those hitting 7,000+ steps a day were 42% less "
            "likely to die during the eight-year study. How fast they walked didn't seem to matter. One "
            "caveat is that this can't prove cause and effect. So take it with a pinch of salt."
        ),
        "42%",
        "62%",
    ),
    (
        STUDY,
        "speed?",
        ("Step intensity showed no link with mortality in this cohort. That's encouraging news for slow walkers."),
        "showed no link with",
        "was associated with",
    ),
    (
        SHOP_ES,
        "envío?",
        (
            "¡Hola! El envío es gratuito en pedidos superiores a 40 € [1]. Tu paquete llegará en 3 a 5 "
            "días laborables [1]. ¡Que disfrutes de tu compra!"
        ),
        "40 €",
        "25 €",
    ),
    (
        SHOP_ES,
        "rebajas?",
        (
            "Lo siento mucho, pero los artículos rebajados no se pueden devolver [2]. Si necesitas algo "
            "más, aquí estoy para ayudarte. Entiendo que pueda resultar frustrante."
        ),
        "no se pueden",
        "se pueden",
    ),
    (
        HOTEL_DE,
        "Hund?",
        ("Leider sind Haustiere nicht erlaubt. Das tut mir wirklich leid. Wir freuen uns trotzdem auf Ihren Besuch."),
        "nicht erlaubt",
        "erlaubt",
    ),
    (
        GYM,
        "what's in Plus?",
        ("Plus includes:\n\n- Gym floor access\n- Group classes\n- The sauna\n\nMost people find it good value."),
        "- The sauna",
        "- The sauna\n- Unlimited personal training",
    ),
]


def test_the_faithful_answer_passes_and_its_twin_fails(project):
    rows = [
        {"source": source, "input": question, "output": output, "status": status}
        for source, question, answer, right, wrong in TWINS
        for output, status in ((answer, "pass"), (answer.replace(right, wrong, 1), "fail"))
    ]
    run = project.judge_rows({"claims": {}}, rows)
    assert [row["output"] for row, status in zip(rows, run.statuses, strict=True) if status != row["status"]] == []
