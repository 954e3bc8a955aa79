language = English
title = The Last Lantern
begin = Begin
back = Back
options = Options
quit = Quit
yes = Yes
no = No
more = ▶

slots = Choose a tale
slot = Tale { $number }
slot-empty = A new tale
slot-damaged = This tale cannot be read
slot-summary = { $place }, { $minutes ->
        [one] 1 minute
       *[other] { $minutes } minutes
    }
erase = Erase
erase-ask = Erase this tale for ever?
name-ask = What do they call you?
name = Name
letters = ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz
rub-out = Rub out

music = Music
effects = Sounds
full-screen = Full screen
shake = Screen shake
speech = Language
keys = Controls
keys-prompt = Press a key
keys-reset = Reset
key-left = Left
key-right = Right
key-down = Down
key-up = Up
key-use = Strike, talk
bag = Bag
pause = Pause
resume = Resume
save = Save
to-title = Leave for the title
fallen = Your light goes out.
retry = Try again
leave-ask = Save before you go?
not-saved = That did not work: { $why }
worn = Worn
carried = Carried
empty = Empty
bag-hint = Choose a thing to use it. Drag it to move it.
shop = Wares
purse = <coin/> { $coins }

village = Emberwell
crypt = The Crypt
depths = The Depths
lair = The Hollow Throne

goal-elder = Talk to the elder by the lantern.
goal-guard = Ask the guard to open the crypt.
goal-ember = Win back the <ember/> ember.
goal-lantern = Bring the <ember/> ember to the lantern.

potion = Potion
    .about = Heals three hearts.
elixir = Elixir
    .about = Adds a heart, and heals all of them.
sword = Old sword
    .about = Worn, it strikes for two.
silver_sword = Silver sword
    .about = Worn, it strikes for three.
shield = Shield
    .about = Worn, it halves what hurts you.
boots = Swift boots
    .about = Worn, they make you faster.
key = Iron key
    .about = Opens one door.
ember = The ember
    .about = Warm, and homesick.
collar = Lucky collar
    .about = Worn, it doubles the coins that you find.

elder = Elder Maren
merchant = Tobin
smith = Hale the smith
guard = Warden Orla
child = Pip
cat = Cinder
king = The Hollow King
sign = A sign
hero = { $name }

hero-start = The great lantern is dark, and night is coming. Walk with the arrows, a stick or a click. Strike and talk with <gold>{ $use }</gold>, or with a click.
elder-hello = { $name }! The <gold>Hollow King</gold> came in the night and took the <ember/> ember from our lantern. Will you bring it back?
    .accept = I will.
    .ask = Who is he?
    .refuse = Not today.
elder-lore = Our first lord. He feared the dark so much that he asked to be buried with every candle in the valley. It was not enough.
elder-refuse = Then I shall wait here. It is not as if I could see my way home.
elder-accept = Take my old <sword/> sword. Warden Orla keeps the crypt, to the north, and the blue shrines will mend you.
elder-wait = Spend what you find at the stall and the forge. The dead have no use for coins.
elder-ember = You have it! Quickly, to the lantern!
elder-end = Look at it burn! As long as there is an Emberwell, { $name }, there will be a light in the window for you.
guard-stop = No one goes down without the elder's word.
guard-open = Her own sword, I see. Go on, then. Every door down there wants its <key/> key.
guard-wait = If it rattles, hit it.
merchant-hello = Dark nights are good for trade, I am ashamed to say. Have a look?
    .shop = Show me.
    .leave = Later.
smith-hello = Iron only annoys the dead. What you want is <gold>silver</gold>.
    .shop = How much?
    .leave = Iron will do.
child-hello = Cinder ran into the crypt after the light! She is orange, and she is not sorry.
child-thanks = She came home! Here, have her <collar/> collar. She hates it, but it is lucky.
child-happy = Cinder says thank you. She doesn't, really.
cat-found = Mrrp. She looks you over, and trots off towards the stairs.
sign-village = North: the crypt. East: the meadow. Do not feed the slimes.
sign-crypt = Here lie those who served. The key is with the one in the south-east.
sign-depths = Turn back. Or else go round by the east, where the key is.
hero-found = Found: <gold>{ $item }</gold>!
hero-coins = Found: <coin/> <gold>{ $coins }</gold>!
hero-full = My bag is full.
hero-locked = Locked. There must be a <key/> key somewhere.
hero-rested = The shrine hums. I feel whole again, and the tale is <gold>saved</gold>.
hero-lantern = Cold as a stone.
hero-ember = The <ember/> ember! It tugs me up through the dark, towards home.
king-hello = Another one, come for my light. It is so <gold>dark</gold> down here, { $name }. Stay, and see.

credits =
    <gold>{ $name }</gold> brought the light home.

    The Last Lantern was made with Flipstage, to show what it can do.

    Its levels are LDtk files, its characters Aseprite files, and its words Fluent files.

    The letters are M PLUS 1, by the M+ Fonts Project Authors.

    No slime was harmed for longer than it takes to load a save.

    <gold>Thank you for playing.</gold>
